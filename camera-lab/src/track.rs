//! Tracks: what the game did, a row a frame.

use std::fs::File;
use std::io::{Chain, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Error, NameKind};
use csv::StringRecord;

const COLUMNS: [&str; 12] =
    ["t", "x", "y", "z", "facing", "look_x", "look_y", "request", "event", "other_x", "other_y", "other_z"];
/// This many of the first columns must be there.
const REQUIRED: usize = 4;

/// One frame of a track.
pub struct Row {
    /// Its line in the file, counted from 1.
    pub line: u64,
    /// Seconds.
    pub time: f64,
    /// Seconds since the row before; 0 for the first.
    pub dt: f32,
    pub feet: Vec3,
    /// Radians about +Y.
    pub facing: f32,
    pub look: Vec2,
    pub request: String,
    pub event: String,
    pub other: Option<Vec3>,
}

/// Reads a track a row at a time. Its errors give the line, and leave the file's name to the caller.
pub struct Track {
    records: csv::StringRecordsIntoIter<Chain<File, &'static [u8]>>,
    /// The header's names, in lower case.
    header: Vec<String>,
    last_time: Option<f64>,
}

impl Track {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).context("can't be read")?;
        // With every row ended by a line feed and nothing else, the reader's count of lines is right after each one.
        let mut builder = csv::ReaderBuilder::new();
        builder.terminator(csv::Terminator::Any(b'\n')).trim(csv::Trim::All).flexible(true);
        let mut reader = builder.from_reader(file.chain(&b"\n"[..]));
        let header: Vec<_> = reader.headers().map_err(unreadable)?.iter().map(str::to_lowercase).collect();
        check_header(&header).context("line 1")?;
        Ok(Self { records: reader.into_records(), header, last_time: None })
    }

    fn cell<'a>(&self, record: &'a StringRecord, column: &str) -> &'a str {
        self.header.iter().position(|name| name == column).and_then(|index| record.get(index)).unwrap_or_default()
    }

    /// `None` if the cell is empty or the track has no such column.
    fn number(&self, record: &StringRecord, column: &str, largest: f64) -> Result<Option<f64>> {
        let cell = self.cell(record, column);
        match cell.parse::<f64>() {
            _ if cell.is_empty() => Ok(None),
            Ok(number) if number.abs() <= largest => Ok(Some(number)),
            Ok(number) if number.is_finite() => bail!("`{column}` must be from -{largest} to {largest}, not {cell}"),
            _ => bail!("`{column}` must be a finite number, not `{cell}`"),
        }
    }

    fn row(&mut self, record: &StringRecord, line: u64) -> Result<Row> {
        /// Metres, or radians. Single precision can't place a camera this far out.
        const FURTHEST: f64 = 1e8;
        let filled = record.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(i, _)| i + 1);
        ensure!(filled <= self.header.len(), "has {filled} cells, and the header has {}", self.header.len());
        let optional = |column: &str, largest| anyhow::Ok(self.number(record, column, largest)?.unwrap_or(0.0) as f32);
        let required = |column: &str, largest| {
            self.number(record, column, largest)?.with_context(|| format!("`{column}` is missing"))
        };
        let point = |[x, y, z]: [&str; 3]| -> Result<Vec3> {
            Ok(Vec3::new(required(x, FURTHEST)? as f32, required(y, FURTHEST)? as f32, required(z, FURTHEST)? as f32))
        };
        let other = ["other_x", "other_y", "other_z"];
        let time = required("t", 1e15)?;
        let before = self.last_time.unwrap_or(time);
        ensure!(time >= before, "`t` goes back from {before} to {time}");
        let row = Row {
            line,
            time,
            dt: (time - before) as f32,
            feet: point(["x", "y", "z"])?,
            facing: optional("facing", FURTHEST)?,
            look: Vec2::new(optional("look_x", 1.0)?, optional("look_y", 1.0)?),
            request: self.cell(record, "request").into(),
            event: self.cell(record, "event").into(),
            other: other
                .iter()
                .any(|column| !self.cell(record, column).is_empty())
                .then(|| point(other))
                .transpose()?,
        };
        self.last_time = Some(time);
        Ok(row)
    }
}

impl Iterator for Track {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        let blank = |record: &StringRecord| record.iter().all(str::is_empty);
        let record = self.records.find(|record| !record.as_ref().is_ok_and(blank))?;
        Some(record.map_err(unreadable).and_then(|record| {
            let line = self.records.reader().position().line() - 1;
            self.row(&record, line).with_context(|| format!("line {line}"))
        }))
    }
}

fn unreadable(error: csv::Error) -> anyhow::Error {
    match error.kind() {
        csv::ErrorKind::Utf8 { pos, .. } => {
            anyhow::anyhow!("line {}: is not UTF-8 text; save it as that", pos.as_ref().map_or(1, csv::Position::line))
        }
        _ => anyhow::anyhow!("can't be read: {error}"),
    }
}

/// Other columns are let be, as a game may log more. One that looks like a slip gets a warning.
fn check_header(header: &[String]) -> Result<()> {
    let missing: Vec<_> = COLUMNS.into_iter().filter(|column| !header.iter().any(|name| name == column)).collect();
    if let Some(column) = COLUMNS[..REQUIRED].iter().find(|column| missing.contains(column)) {
        bail!("the header has no column `{column}`; it needs at least t,x,y,z, separated by commas");
    }
    for (index, name) in header.iter().enumerate() {
        if COLUMNS.contains(&name.as_str()) {
            ensure!(!header[..index].contains(name), "the header has the column `{name}` twice");
        } else if let Error::Unknown { nearest: Some(nearest), .. } = Error::unknown(NameKind::Setting, name, &missing)
        {
            eprintln!("warning: the track's column `{name}` is ignored; did you mean `{nearest}`?");
        }
    }
    Ok(())
}

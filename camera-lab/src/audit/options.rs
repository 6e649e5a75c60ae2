//! What an audit can be asked for.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{Error, Level, NameKind};

use super::Contender;
use crate::inputs::{UnitOptions, rig_for};
use crate::score::totals::FIGURES;

/// The limits that hold unless `--limit` sets another for the same figure.
const USUAL_LIMITS: [(&str, f64); 2] = [("clip_frames", 0.0), ("tunnel_frames", 0.0)];

#[derive(clap::Args)]
pub struct Options {
    /// The level: a .glb, .gltf or .obj file
    pub level: PathBuf,
    /// A rig file to use in place of the default rig
    #[arg(long)]
    pub rig: Option<PathBuf>,
    /// The rig's camera for getting about
    #[arg(long, value_name = "NAME", default_value = "follow")]
    pub camera: String,
    /// What to compare with: a camera of the default rig, or a second rig's .toml file
    #[arg(long, value_name = "NAME|FILE", default_value = "spring_arm")]
    pub compare: String,
    /// The folder for report.html, report.json and the tracks of the worst places
    #[arg(long, value_name = "DIR", default_value = "camera-audit")]
    pub out: PathBuf,
    /// Exit with status 1 if a figure is over this, as in pops_per_min=0.5. Clips and tunnels have a limit of 0
    #[arg(long, value_name = "FIGURE=MOST", value_parser = limit)]
    limit: Vec<(&'static str, f64)>,
    #[command(flatten)]
    pub play: Play,
}

/// Who plays, where and for how long.
#[derive(clap::Args)]
pub struct Play {
    /// How long to play
    #[arg(long, default_value_t = 10.0, value_parser = within(0.01..=10_000.0))]
    pub minutes: f32,
    /// Chooses other routes
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Plays only what can be walked to from here, in metres with +Y up
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    pub start: Option<Vec3>,
    #[command(flatten)]
    pub character: Character,
    #[command(flatten)]
    pub units: UnitOptions,
}

impl Play {
    pub(super) fn routes(&self) -> usize {
        (60.0 * self.minutes / super::route::SECONDS as f32).ceil() as usize
    }
}

#[derive(Clone, Copy, clap::Args)]
pub struct Character {
    /// The character's height, in metres
    #[arg(long, default_value_t = 1.8, value_parser = within(0.05..=100.0))]
    pub height: f32,
    /// The character's radius, in metres
    #[arg(long, default_value_t = 0.35, value_parser = within(0.01..=50.0))]
    pub radius: f32,
    /// The character's running speed, in metres a second
    #[arg(long, default_value_t = 5.0, value_parser = within(0.1..=100.0))]
    pub speed: f32,
}

fn within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| range.contains(number))
            .ok_or(format!("must be from {} to {}", range.start(), range.end()))
    }
}

fn point(text: &str) -> Result<Vec3, String> {
    let numbers: Option<Vec<f32>> = text
        .split(',')
        .map(|number| number.trim().parse().ok())
        .collect();
    let point = numbers
        .and_then(|numbers| <[f32; 3]>::try_from(numbers).ok())
        .map(Vec3::from);
    point
        .filter(|point| point.is_finite())
        .ok_or("must be three numbers, as in 4,0,-12.5".into())
}

fn limit(text: &str) -> Result<(&'static str, f64), String> {
    let parts = text
        .split_once('=')
        .and_then(|(name, most)| Some((name, most.parse().ok().filter(|most| *most >= 0.0)?)));
    let ((name, most), names) = (
        parts.ok_or("must be a figure and a number, as in pops_per_min=0.5")?,
        FIGURES.map(|(name, _)| name),
    );
    let unknown = || {
        format!(
            "{} (one of {})",
            Error::unknown(NameKind::Choice, name, names),
            names.join(", ")
        )
    };
    Ok((
        names
            .into_iter()
            .find(|known| *known == name)
            .ok_or_else(unknown)?,
        most,
    ))
}

impl Options {
    pub(super) fn limit_of(&self, figure: &str) -> Option<f64> {
        USUAL_LIMITS
            .iter()
            .chain(&self.limit)
            .rfind(|(name, _)| *name == figure)
            .map(|(_, most)| *most)
    }

    pub(super) fn contenders(&self, level: &Level) -> Result<[Contender; 2]> {
        let of_file = |path: Option<&Path>| {
            let (rig, name) = (
                rig_for(level, path)?,
                path.map_or("default rig".into(), |path| path.display().to_string()),
            );
            rig.camera(&self.camera)?;
            anyhow::Ok(Contender {
                name,
                rig,
                camera: self.camera.clone(),
                bare: false,
            })
        };
        let ours = of_file(self.rig.as_deref())?;
        if self.compare.to_lowercase().ends_with(".toml") {
            return Ok([ours, of_file(Some(self.compare.as_ref()))?]);
        }
        // It is a baseline, so the level's zones are left out.
        let rig = camera_kit::default_rig();
        rig.camera(&self.compare)?;
        Ok([
            ours,
            Contender {
                name: self.compare.clone(),
                rig,
                camera: self.compare.clone(),
                bare: true,
            },
        ])
    }
}

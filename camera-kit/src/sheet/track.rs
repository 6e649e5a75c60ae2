use std::fmt;
use std::path::Path;

use camera_blend::Manager;
use camera_core::glam::{DVec3, Vec2, Vec3};
use camera_core::{Error, Frame, Horizon, LookInput, Name, Request, Role, Subject, World};

use super::{FURTHEST, LATEST, Sheet};
use crate::FileError;
use crate::spelling::spelt;

const COLUMNS: [&str; 14] = [
    "t", "x", "y", "z", "facing", "look_x", "look_y", "request", "event", "other_x", "other_y",
    "other_z", "height", "radius",
];
/// Only these film two. For the rest a target would be a new argument whenever the other actor came or went.
const FILM_TWO: [&str; 7] = [
    "melee",
    "lock_on",
    "establishing",
    "over_shoulder",
    "close_shot",
    "gun_fight",
    "close_fight",
];

/// What a game did, read from a CSV file a frame at a time.
pub struct Track {
    sheet: Sheet,
    last_time: Option<f64>,
}

/// One frame of a [`Track`]. It displays as a line of the file, under [`Track::header`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrackRow {
    /// Seconds.
    pub time: f64,
    /// Seconds since the row before; 0 for the first.
    pub dt: f32,
    /// The subject's.
    pub feet: Vec3,
    /// Radians about +Y; 0 faces -Z.
    pub facing: f32,
    /// The stick after its dead zone.
    pub look: Vec2,
    /// The camera that the game asks for.
    pub request: String,
    /// Empty, `warp`, or a shake's name.
    pub event: String,
    /// The feet of a second actor.
    pub other: Option<Vec3>,
    /// The subject's, in metres.
    pub height: f32,
    /// Likewise.
    pub radius: f32,
}

impl Track {
    /// Opens a file, and finds its header.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Ok(Self {
            sheet: Sheet::open(path.as_ref(), &COLUMNS, 4)?,
            last_time: None,
        })
    }

    /// The first line of a file that has every column.
    pub fn header() -> String {
        COLUMNS.join(",")
    }

    /// Columns that are ignored and look like slips.
    pub fn warnings(&self) -> &[String] {
        &self.sheet.warnings
    }

    /// A refusal of the row that was read last.
    pub fn error(&self, cause: impl fmt::Display) -> FileError {
        self.sheet.error(cause)
    }

    fn row(&mut self) -> Result<TrackRow, FileError> {
        let (sheet, other) = (&mut self.sheet, ["other_x", "other_y", "other_z"]);
        let time = sheet.number("t", LATEST)?;
        let before = self.last_time.replace(time).unwrap_or(time);
        if time < before {
            return Err(sheet.error(format!("`t` goes back from {before} to {time}")));
        }
        let mut row = TrackRow::new(
            time,
            (time - before) as f32,
            DVec3::from(sheet.numbers(["x", "y", "z"])?).as_vec3(),
        );
        for (value, column, largest) in [
            (&mut row.facing, "facing", FURTHEST),
            (&mut row.look.x, "look_x", 1.0),
            (&mut row.look.y, "look_y", 1.0),
            (&mut row.height, "height", 1e3),
            (&mut row.radius, "radius", 1e3),
        ] {
            *value = sheet
                .optional(column, largest)?
                .map_or(*value, |given| given as f32);
        }
        if row.height <= 0.0 || row.radius < 0.0 {
            return Err(sheet.error("`height` and `radius` must be positive"));
        }
        if other.iter().any(|column| !sheet.text(column).is_empty()) {
            row.other = Some(DVec3::from(sheet.numbers(other)?).as_vec3());
        }
        row.request = Some(sheet.text("request"))
            .filter(|name| !name.is_empty())
            .map_or(row.request, Into::into);
        row.event = Some(sheet.text("event"))
            .filter(|event| !event.eq_ignore_ascii_case("warp"))
            .unwrap_or("warp")
            .into();
        Ok(row)
    }
}

impl Iterator for Track {
    type Item = Result<TrackRow, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.sheet
            .advance()
            .and_then(|more| more.then(|| self.row()).transpose())
            .transpose()
    }
}

impl fmt::Debug for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Track")
            .field("path", &self.sheet.path)
            .finish_non_exhaustive()
    }
}

impl TrackRow {
    /// A 1.8 m subject that asks for `follow`, with hands off the stick.
    pub fn new(time: f64, dt: f32, feet: Vec3) -> Self {
        let ((facing, look, event, other), Subject { height, radius, .. }) =
            (Default::default(), Subject::new(0, feet));
        Self {
            time,
            dt,
            feet,
            facing,
            look,
            request: "follow".into(),
            event,
            other,
            height,
            radius,
        }
    }

    /// Does what a game would do in this frame, with `id` for its subject, and shows `then` the frame afterwards.
    pub fn play(
        &self,
        cameras: &mut Manager,
        world: &dyn World,
        id: u64,
        then: impl FnOnce(&Manager, &Frame),
    ) -> Result<(), Error> {
        let player = Subject::new(id, self.feet)
            .with_facing(Horizon::default().heading(self.facing))
            .with_size(self.height, self.radius);
        let other = self.other.map(|feet| {
            Subject::new(id.wrapping_add(1), feet)
                .with_role(Role::Target)
                .with_facing(self.feet - feet)
        });
        let subjects = [player, other.unwrap_or(player)];

        let rig = cameras.rig();
        let camera = rig.camera(spelt(
            &self.request,
            rig.cameras().map(|camera| camera.name()),
        ))?;
        let shake = Name::new(spelt(&self.event, rig.shakes().map(|(name, _)| name)));
        let mut request = Request::new(camera.name());
        request.target = other
            .filter(|_| FILM_TWO.contains(&camera.camera_type().name()))
            .map(|other| other.id);
        if camera.camera_type().masks() {
            // The game goes on under a debug camera.
            cameras.request("follow")?;
        }
        cameras.request(request)?;
        match self.event.as_str() {
            "" => {}
            "warp" => cameras.warp(id),
            _ => cameras.shake(shake, 1.0).map_err(|error| {
                Error::invalid(
                    "event",
                    format!("must be empty, `warp` or a shake: {error}"),
                )
            })?,
        }
        let frame = Frame::new(self.dt, &subjects[..1 + usize::from(other.is_some())])
            .with_look(LookInput::from_filtered_stick(self.look));
        cameras.update(&frame, world);
        then(cameras, &frame);
        cameras.fault().map_or(Ok(()), |fault| {
            Err(Error::invalid("frame", format!("was refused: {fault}")))
        })
    }
}

impl fmt::Display for TrackRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            time,
            feet,
            facing,
            look,
            height,
            radius,
            ..
        } = self;
        let [request, event] = [&self.request, &self.event].map(|name| {
            if name.contains([',', '"', '\n']) {
                format!("\"{}\"", name.replace('"', "\"\""))
            } else {
                name.clone()
            }
        });
        let other = self.other.map_or(",,".into(), |feet| {
            format!("{},{},{}", feet.x, feet.y, feet.z)
        });
        write!(
            f,
            "{time},{},{},{},{facing},{},{},{request},{event},{other},{height},{radius}",
            feet.x, feet.y, feet.z, look.x, look.y
        )
    }
}

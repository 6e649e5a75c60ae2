//! What an audit can be asked for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use camera_kit::glam::Vec3;
use camera_kit::{Error, NameKind};

use crate::inputs::UnitOptions;
use crate::score::figures::FIGURES;

/// The limits that hold unless `--limit` sets another for the same figure.
const DEFAULT_LIMITS: [Limit; 2] = [
    Limit {
        figure: "clip_frames",
        max: 0.0,
    },
    Limit {
        figure: "tunnel_frames",
        max: 0.0,
    },
];

/// An audit fails if the figure is over `max`.
#[derive(Clone, Copy)]
struct Limit {
    figure: &'static str,
    max: f64,
}

#[derive(clap::Args)]
pub struct AuditOptions {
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
    #[arg(long, value_name = "FIGURE=MOST", value_parser = parse_limit)]
    limit: Vec<Limit>,
    #[command(flatten)]
    pub play: PlayOptions,
}

impl AuditOptions {
    /// The most that a figure may be. Of several limits for one figure, the last one given holds.
    pub(super) fn limit_of(&self, figure: &str) -> Option<f64> {
        let mut limits = DEFAULT_LIMITS.iter().chain(&self.limit);
        let limit = limits.rfind(|limit| limit.figure == figure)?;
        Some(limit.max)
    }
}

/// Who plays, where and for how long.
#[derive(clap::Args)]
pub struct PlayOptions {
    /// How long to play
    #[arg(long, default_value_t = 10.0, value_parser = number_within(0.01..=10_000.0))]
    pub minutes: f32,
    /// Chooses other routes
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Plays only what can be walked to from here, in metres with +Y up
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_point)]
    pub start: Option<Vec3>,
    #[command(flatten)]
    pub character: Character,
    #[command(flatten)]
    pub units: UnitOptions,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Character {
    /// The character's height, in metres
    #[arg(long, default_value_t = 1.8, value_parser = number_within(0.05..=100.0))]
    pub height: f32,
    /// The character's radius, in metres
    #[arg(long, default_value_t = 0.35, value_parser = number_within(0.01..=50.0))]
    pub radius: f32,
    /// The character's running speed, in metres a second
    #[arg(long, default_value_t = 5.0, value_parser = number_within(0.1..=100.0))]
    pub speed: f32,
}

fn number_within(range: RangeInclusive<f32>) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(format!("must be from {} to {}", range.start(), range.end())),
    }
}

fn parse_point(text: &str) -> Result<Vec3, String> {
    let numbers: Result<Vec<f32>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) if Vec3::new(x, y, z).is_finite() => Ok(Vec3::new(x, y, z)),
        _ => Err("must be three numbers, as in 4,0,-12.5".into()),
    }
}

fn parse_limit(text: &str) -> Result<Limit, String> {
    const MALFORMED: &str = "must be a figure and a number, as in pops_per_min=0.5";
    let (name, max) = text.split_once('=').ok_or(MALFORMED)?;
    let max = match max.parse::<f64>() {
        Ok(max) if max >= 0.0 => max,
        _ => return Err(MALFORMED.into()),
    };
    let Some(figure) = FIGURES.iter().find(|figure| figure.name == name) else {
        let names: Vec<_> = FIGURES.iter().map(|figure| figure.name).collect();
        let error = Error::unknown(NameKind::Choice, name, names.iter().copied());
        return Err(format!("{error} (one of {})", names.join(", ")));
    };
    Ok(Limit {
        figure: figure.name,
        max,
    })
}

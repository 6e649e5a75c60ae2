//! What an audit can be asked for.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use camera_kit::glam::Vec3;

use super::limits::{self, Limit};
use super::route::Style;
use crate::inputs::UnitOptions;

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
    /// Exit with status 1 if a figure is over this, as in pops_per_min=0.5, in place of its usual limit
    #[arg(long, value_name = "FIGURE=MOST", value_parser = limits::parse_most)]
    pub(super) limit: Vec<Limit>,
    /// Exit with status 1 if a figure is under this, as in coverage_pct=80, in place of its usual limit
    #[arg(long, value_name = "FIGURE=LEAST", value_parser = limits::parse_least)]
    pub(super) least: Vec<Limit>,
    /// Add the zones that help to the --rig file, or write a new rig file with them: FILE, or else rig.toml in the
    /// report's folder
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    pub fix: Option<Option<PathBuf>>,
    /// Don't try zones at the worst places, which takes most of a short audit's time
    #[arg(long, conflicts_with = "fix")]
    pub no_trials: bool,
    #[command(flatten)]
    pub play: PlayOptions,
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
    /// Ways of playing that the game doesn't have, as in duel,dash. Roaming takes their turns
    #[arg(long, value_enum, value_name = "STYLES", value_delimiter = ',')]
    pub skip: Vec<Style>,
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

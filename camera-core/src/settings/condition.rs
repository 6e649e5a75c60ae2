//! When a setting has no effect.

use glam::Vec3;

use super::{Settings, Value};
use crate::Polygon;

/// What must hold for a setting to have any effect. Tools warn of one that is set in vain.
///
/// A setting is off if it is 0, false or not set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Condition {
    /// This other setting isn't off.
    Needs(&'static str),
    /// This other setting is off.
    ReplacedBy(&'static str),
    /// Its own path goes round an area, and doesn't cross itself.
    IsPolygon,
}

impl Condition {
    /// Why it doesn't hold for the setting that has this `value` among `settings`, as a clause.
    pub fn failure(self, value: &Value, settings: &Settings) -> Option<String> {
        match (self, value) {
            (Self::Needs(other), _) => {
                let state = off_state(settings.get(other).ok()?)?;
                Some(format!("`{other}` is {state}"))
            }
            (Self::ReplacedBy(other), _) => {
                let is_on = off_state(settings.get(other).ok()?).is_none();
                is_on.then(|| format!("`{other}` is used in its place"))
            }
            (Self::IsPolygon, Value::Path(Some(path))) => {
                polygon_fault(path.points()).map(String::from)
            }
            (Self::IsPolygon, _) => None,
        }
    }
}

/// The word for a value that is off.
fn off_state(value: &Value) -> Option<&'static str> {
    match value {
        Value::Number(0.0) => Some("0"),
        Value::Flag(false) => Some("off"),
        Value::Place(None) | Value::Path(None) => Some("not set"),
        _ => None,
    }
}

fn polygon_fault(corners: &[Vec3]) -> Option<&'static str> {
    match Polygon::new(corners) {
        None => Some("it has no area"),
        Some(polygon) if polygon.crosses_itself() => Some("it crosses itself"),
        Some(_) => None,
    }
}

//! Plays one route with one rig, in front of the judge.

use anyhow::{Context, Result};
use camera_kit::parts::Ability;
use camera_kit::{Manager, Name, TraceRow, TrackRow};

use super::contender::Contender;
use crate::run::PLAYER;
use crate::score::judge::{Finding, Intent, Judge};
use crate::score::totals::Totals;
use crate::stage::{Moment, Stage};

/// A frame that has just been played and judged.
pub struct Filmed<'a> {
    pub level: &'a Moment<'a>,
    pub row: &'a TrackRow,
    pub view: &'a TraceRow,
    pub cameras: &'a Manager,
    pub finding: &'a Finding,
}

pub fn film(
    stage: &Stage,
    rows: &[TrackRow],
    contender: &Contender,
    mut on_frame: impl FnMut(Filmed),
) -> Result<Totals> {
    let mut cameras = Manager::new(contender.rig.clone());
    let mut judge = Judge::new();
    let mut last_on_top = None;
    for planned in rows {
        let row = contender.adapt(planned);
        let level = stage.at(row.level_time);
        row.play(&mut cameras, &level, PLAYER, |_, _| {})
            .with_context(|| format!("with {}", contender.name))?;
        let view = TraceRow::new(row.time, cameras.view());

        let on_top = cameras.active();
        let has_changed = last_on_top.replace(on_top) != Some(on_top);
        let intent = Intent {
            camera: if on_top == row.request.as_str() {
                &planned.request
            } else {
                ""
            },
            yaw_rate: yaw_rate(&cameras, on_top),
            may_cut: has_changed || cameras.sequence().is_some(),
        };
        let finding = judge.frame(level.clone(), &row, intent, &view);
        on_frame(Filmed {
            level: &level,
            row: &row,
            view: &view,
            cameras: &cameras,
            finding: &finding,
        });
    }
    Ok(judge.totals)
}

/// Radians a second at full stick, if the player steers this camera.
fn yaw_rate(cameras: &Manager, camera: Name) -> Option<f64> {
    let camera = cameras.rig().camera(camera).ok()?;
    if !camera.camera_type().can(Ability::Steered) {
        return None;
    }
    let degrees = cameras.rig().look().get("yaw_rate").ok()?.number()?;
    Some(f64::from(degrees).to_radians())
}

//! Sweeps the arm with a sphere that is wide enough to hold the fans too, for as long as that meets nothing.

use camera_core::{Hit, Probe, Sweep};

use crate::boom::readings::FAN_RINGS;
use crate::boom::settings::BoomSettings;

/// The most of the fans' rings that it holds. A sphere that held the last would usually reach the floor.
const MOST_RINGS: usize = 2;
/// Seconds after a change of width before it tries a wider sphere. Each try that fails wastes a query.
const WIDENING_TIME: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scout {
    /// How many of the fans' rings the sphere holds.
    rings: usize,
    /// Seconds for which that has been so.
    unchanged_for: f32,
}

impl Scout {
    /// What the sweep along the arm meets, and a probe that knows as much as was found to be clear.
    pub(super) fn sweep<'a>(
        &mut self,
        probe: Probe<'a>,
        settings: &BoomSettings,
        along_arm: &Sweep,
        dt: f32,
    ) -> (Option<Hit>, Probe<'a>) {
        self.unchanged_for += dt;
        if self.unchanged_for > WIDENING_TIME && self.rings < MOST_RINGS {
            self.change_to(self.rings + 1);
        }
        if self.rings > 0 && settings.fan_angle > 0.0 && probe.spare_queries() > 1 {
            let angle = FAN_RINGS[self.rings - 1] * settings.fan_angle.to_radians();
            let mut wide = *along_arm;
            wide.radius += angle * along_arm.distance + 2.0 * Probe::SKIN;
            if let Some(informed) = probe.knowing_clear(&wide) {
                return (None, informed);
            }
            self.change_to(self.rings - 1);
        }
        let hit = probe.sweep(along_arm);
        if hit.is_some() {
            self.change_to(0);
        }
        (hit, probe)
    }

    fn change_to(&mut self, rings: usize) {
        self.rings = rings;
        self.unchanged_for = 0.0;
    }
}

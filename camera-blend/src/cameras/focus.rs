use camera_core::{CommonSettings, Context, Shot, Spring};

use super::centring::point_at_centre;
use crate::shots::centre_line;

/// Pulls a camera's focus, if its settings ask for that. A new one is in focus at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct AutoFocus {
    /// One over the focus distance, in which blur changes evenly.
    dioptres: Option<Spring<f32>>,
}

impl AutoFocus {
    pub(super) fn apply(&mut self, cx: &Context, mut shot: Shot) -> Shot {
        let settings: CommonSettings = cx.settings.read();
        // After a bad shot its camera starts afresh, and so does this.
        if !settings.auto_focus {
            self.dioptres = Some(Spring::new(1.0 / shot.lens.focus_distance));
            return shot;
        }
        if !shot.is_valid() {
            return shot;
        }
        let point = if settings.focus_on_subject {
            cx.subject.head_or_default(cx.horizon.up())
        } else {
            point_at_centre(&shot, cx)
        };
        let depth = centre_line(&shot).distance_abreast(point);
        let wanted = 1.0 / depth.max(shot.lens.near);
        let spring = self.dioptres.get_or_insert(Spring::new(wanted));
        let dioptres = spring.seek(wanted, settings.focus_time, cx.dt);
        shot.lens.focus_distance = 1.0 / dioptres.max(1.0 / shot.lens.far);
        shot
    }
}

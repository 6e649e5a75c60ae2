use camera_core::{CommonSettings, Context, Ray, Shot, Spring};

/// Pulls a camera's focus, if its settings ask for that. A new one is in focus at once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AutoFocus {
    /// In dioptres, in which blur changes evenly.
    closeness: Option<Spring<f32>>,
}

impl AutoFocus {
    pub(crate) fn apply(&mut self, cx: &Context, mut shot: Shot) -> Shot {
        if !shot.is_valid() {
            return shot;
        }
        let settings: CommonSettings = cx.settings.read();
        if !settings.auto_focus {
            self.closeness = Some(Spring::new(1.0 / shot.lens.focus_distance));
            return shot;
        }
        let point = if settings.focus_on_subject {
            cx.subject.head_or_default(cx.horizon.up())
        } else {
            crate::stack::centre::point_of(&shot, cx)
        };
        let depth = Ray {
            origin: shot.pose.position,
            direction: shot.pose.forward(),
        }
        .distance_abreast(point);
        let wanted = 1.0 / depth.max(shot.lens.near);
        let closeness = self.closeness.get_or_insert(Spring::new(wanted)).seek(
            wanted,
            settings.focus_time,
            cx.dt,
        );
        shot.lens.focus_distance = 1.0 / closeness.max(1.0 / shot.lens.far);
        shot
    }
}

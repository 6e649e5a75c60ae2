use camera_collision::{clearance, reachable};
use camera_core::glam::{Quat, Vec3};
use camera_core::parts::{ArmLayout, Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Spring};

use crate::target::{GroupSettings, members, middle_of};
use crate::tools::WideningSettings;

camera_core::settings! {
    struct FitSettings {
        /// The room kept on screen around each subject.
        group_margin: f32 = 0.8, Metres, 0.0..=100.0;
        /// The nearest that it comes.
        group_min_distance: f32 = 5.0, Metres, 0.5..=1e4;
        /// The furthest that it goes. Beyond that it widens the view.
        group_max_distance: f32 = 25.0, Metres, 0.5..=1e4;
    }
}

/// Goes as far back from the target as keeps every weighted subject on screen.
pub fn fit_group() -> PartType {
    let doc = "Goes as far back from the target as keeps every weighted subject on screen, and failing that widens the view.";
    PartType::new::<FitGroup>("fit_group", doc)
}

#[derive(Clone, Default)]
struct FitGroup {
    distance: Option<Spring<f32>>,
    widening: Option<Spring<f32>>,
}

impl Part for FitGroup {
    type Settings = (FitSettings, WideningSettings, GroupSettings);
    const STAGE: Stage = Stage::Body;

    fn update(
        &mut self,
        (settings, lens, group): &Self::Settings,
        cx: &mut Context,
        draft: &mut Draft,
    ) {
        let rotation = draft.shot.pose.rotation;
        let centre = draft.damped_target();
        let needed = draft.distance(distance_that_fits(settings, cx, draft, rotation));

        // The arm starts at the camera's own subject, since the middle of a group may well be
        // inside a pillar.
        let start = reachable(
            cx,
            cx.subject.core(cx.horizon.up()),
            clearance(&cx.screen_lens),
        );
        let to_centre = rotation.conjugate() * (centre - start);
        let offset_at =
            |distance: f32| to_centre + Vec3::Z * distance.min(settings.group_max_distance);

        let wanted_widening = (needed / settings.group_max_distance).clamp(1.0, lens.max_widening);

        let distance = self.distance.get_or_insert(Spring::new(needed));
        let offset = offset_at(distance.follow(needed, group.group_lag, cx.dt));
        let widening = self.widening.get_or_insert(Spring::new(wanted_widening));
        let widening = widening
            .seek(wanted_widening, group.group_lag, cx.dt)
            .max(1.0);

        draft.put_on_arm(&cx.horizon, ArmLayout::new(start, offset));
        draft.shot.pivot = Some(centre);
        draft.shot.lens = draft.shot.lens.zoomed(1.0 / widening);
    }

    fn carry(&mut self, _: &Carry) {}
}

/// Metres back from the target at which every member is in the view before it is widened.
fn distance_that_fits(settings: &FitSettings, cx: &Context, draft: &Draft, rotation: Quat) -> f32 {
    let half_view = draft.plain_lens.half_extents(1.0);
    let centre = draft.damped_target() - cx.subject.feet;
    let mut distance = settings.group_min_distance;
    for member in members(cx) {
        // One with a weight under 1 counts as nearer the middle, so it can be faded in and out of
        // the group.
        let in_view =
            rotation.conjugate() * (middle_of(cx, &member) - centre) * member.weight.min(1.0);
        let extent = in_view.truncate().abs() + member.height / 2.0 + settings.group_margin;
        distance = distance.max((extent / half_view).max_element() + in_view.z);
    }
    distance
}

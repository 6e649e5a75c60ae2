//! The rules of editing.

use camera_core::{Blend, BlendCurve, Probe, RenderCamera};

use crate::Staging;
use crate::sight::{in_frame, shows};

/// The rules are kept with this much to spare, as the actors move between the two frames of a cut.
const SPARE: f32 = 1.08;

camera_core::settings! {
    pub(crate) struct Editing {
        /// No cut comes sooner than this after the last. A change that can't wait is made by moving.
        least_shot: f32 = 1.5, Seconds, 0.0..=60.0;
        /// A cut turns the view by this much, unless it changes the subject's size or the number of actors.
        least_angle: f32 = 30.0, Degrees, 0.0..=120.0;
        /// How many times larger or smaller the subject must get to count as another size.
        least_size_change: f32 = 1.5, Factor, 1.0..=10.0;
        /// How long a line is taken to last when the game doesn't say.
usual_line: f32 = 2.0, Seconds, 0.0..=600.0;
/// How long the director lets an actor act before it changes shot.
        reaction_time: f32 = 0.2, Seconds, 0.0..=5.0;
        /// How far an actor who sets off goes in one shot, before the movement is finished in another.
        break_distance: f32 = 1.5, Metres, 0.0..=50.0;
        /// How long an actor stands before the cue `still`.
        idle_time: f32 = 5.0, Seconds, 0.0..=600.0;
        /// How long a move from one shot to another takes. A turn that can't wait takes half of this.
        move_time: f32 = 0.9, Seconds, 0.1..=10.0;
        /// How far ahead it looks for what will hide the subject.
        foresight: f32 = 0.5, Seconds, 0.0..=3.0;
        /// Anyone this near the subject is part of the scene.
        company: f32 = 6.0, Metres, 0.0..=100.0;
    }
}

impl Editing {
    /// Whether two views are so alike that a cut between them would look like a glitch.
    pub(super) fn is_jump_cut(
        &self,
        staging: &Staging,
        probe: &Probe,
        views: [&RenderCamera; 2],
    ) -> bool {
        let turned = views[0]
            .pose
            .forward()
            .angle_between(views[1].pose.forward());
        if turned >= SPARE * self.least_angle.to_radians() {
            return false;
        }
        let head = staging.head_of(&staging.subject);
        let [before, after] =
            views.map(|view| view.lens.half_extents(-view.pose.to_local(head).z).y);
        let resized = before.max(after) >= SPARE * self.least_size_change * before.min(after);
        if resized && views.iter().all(|view| in_frame(view, head, 1.0 / SPARE)) {
            return false;
        }
        // Someone who is hidden or at the edge might be counted either way.
        let [before, after] = views.map(|view| {
            let plainly = |someone| {
                in_frame(view, staging.head_of(someone), 0.85)
                    && shows(staging, probe, view, someone)
            };
            let cast = [&staging.subject]
                .into_iter()
                .chain(&staging.target)
                .chain(staging.company(self.company));
            let maybe = staging
                .everyone
                .iter()
                .filter(|someone| in_frame(view, staging.head_of(someone), 1.25));
            (
                cast.filter(|someone| plainly(*someone)).count(),
                maybe.count(),
            )
        });
        before.0 <= after.1 && after.0 <= before.1
    }

    /// The blend for a move. A long one takes longer, so that it neither accelerates harder nor becomes a blur.
    pub(super) fn move_between(
        &self,
        from: &RenderCamera,
        to: &RenderCamera,
        hurried: bool,
    ) -> Blend {
        /// The metres and radians that `move_time` is for.
        const USUAL: (f32, f32) = (3.0, 1.6);
        let (way, turn) = (
            from.pose.position.distance(to.pose.position),
            from.pose.forward().angle_between(to.pose.forward()),
        );
        // The eye goes round the subject, which is further than the straight way.
        let far = way * (1.0 + 0.2 * turn) / USUAL.0;
        let seconds = self.move_time
            * far
                .sqrt()
                .max(far / 2.0)
                .max(turn / USUAL.1)
                .clamp(1.0, 4.0);
        if hurried && way < USUAL.0 / 3.0 {
            Blend::new(seconds / 2.0).with_curve(BlendCurve::Quick)
        } else {
            Blend::new(seconds)
        }
    }

    /// Whether a view shows all who might speak next.
    pub(super) fn shows_everyone(
        &self,
        staging: &Staging,
        probe: &Probe,
        view: &RenderCamera,
    ) -> bool {
        let mut cast = [&staging.subject]
            .into_iter()
            .chain(&staging.target)
            .chain(staging.company(self.company));
        cast.all(|someone| shows(staging, probe, view, someone))
    }
}

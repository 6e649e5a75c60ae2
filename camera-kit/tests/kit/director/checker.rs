//! Judges a film as an editor would: by the views and where the actors stood, knowing nothing of the director.

use camera_kit::glam::Vec3;
use camera_kit::{RenderCamera, Subject};

use super::scenes::{Moment, Situation};
use crate::support::Stage;

#[derive(Debug, Default)]
pub struct Verdict {
    /// Each broken rule, with its frame.
    pub faults: Vec<(&'static str, usize)>,
    pub cuts: usize,
    /// Frames of talk, and of those, how many show the speaker's head.
    pub talk: [usize; 2],
    /// Frames of fighting, and of those, how many show the player's head.
    pub fight: [usize; 2],
    /// Frames in which the player can see its enemy, and of those, how many show the enemy's head.
    pub duel: [usize; 2],
    /// Frames in which the eye's velocity changed by over 15 m/s in a sixtieth of a second.
    pub pops: usize,
}

fn head(actor: &Subject) -> Vec3 {
    actor.head_or_default(Vec3::Y)
}

fn is_seen(stage: &Stage, moment: &Moment, view: &RenderCamera, index: usize) -> bool {
    let (eye, wanted) = (view.pose.position, head(&moment.actors[index]));
    let in_the_way = |body: &Subject| {
        (0..=200)
            .map(|i| eye.lerp(wanted, i as f32 / 200.0) - body.feet)
            .any(|point| {
                point.distance(Vec3::Y * point.y.clamp(body.radius, body.height - body.radius))
                    < body.radius
            })
    };
    let mut others = moment
        .actors
        .iter()
        .enumerate()
        .filter(|(other, _)| *other != index);
    view.frustum().contains(wanted)
        && !stage.blocked(eye, wanted)
        && !others.any(|(_, body)| in_the_way(body))
}

pub fn judge(stage: &Stage, moments: &[Moment], views: &[RenderCamera]) -> Verdict {
    let (mut verdict, mut since_cut, mut last_velocity) =
        (Verdict::default(), f32::MAX, None::<Vec3>);
    let mut sides = std::collections::HashMap::new();
    for (frame, ([_, moment], [before, view])) in
        (1..).zip(moments.array_windows().zip(views.array_windows()))
    {
        let mut fault = |rule, broken: bool| verdict.faults.extend(broken.then_some((rule, frame)));
        let velocity = (view.pose.position - before.pose.position) / moment.dt;
        let surprise = last_velocity.map_or(0.0, |last| last.distance(velocity) * moment.dt);
        let turned = before
            .pose
            .forward()
            .angle_between(view.pose.forward())
            .to_degrees();
        // A jump counts whether or not it is owned up to.
        let cut = view.cut || surprise > 0.6 || turned > 25.0;
        since_cut += moment.dt;
        fault(
            "clipping",
            stage.clips(view)
                || (!view.cut && stage.blocked(before.pose.position, view.pose.position)),
        );
        // The line runs from the lower index to the higher. Its side is the one that its speaker was last shown from.
        let pair = moment
            .target
            .map(|target| [moment.subject.min(target), moment.subject.max(target)]);
        let side = |view: &RenderCamera| {
            pair.map(|pair| pair.map(|index| head(&moment.actors[index])))
                .map(|[a, b]| (b - a).cross(view.pose.position - a).y > 0.0)
        };
        let speaker = head(&moment.actors[moment.subject]);
        if before.frustum().contains(speaker) {
            sides.insert(pair, side(before));
        }
        if cut {
            fault(
                "crossed line",
                sides.get(&pair).copied().unwrap_or(side(before)) != side(view),
            );
            let sizes = [before, view].map(|view| {
                let on_screen = Some(speaker).filter(|head| view.frustum().contains(*head));
                on_screen.map(|head| 1.0 / view.lens.half_extents(-view.pose.to_local(head).z).y)
            });
            let resized = sizes[0]
                .zip(sizes[1])
                .is_some_and(|(a, b)| a.max(b) >= 1.5 * a.min(b));
            let count = |view| {
                (0..moment.actors.len())
                    .filter(|index| is_seen(stage, moment, view, *index))
                    .count()
            };
            fault(
                "jump cut",
                turned < 30.0 && !resized && count(before) == count(view),
            );
            fault("short shot", since_cut < 1.49);
            fault("cut in a fight", moment.situation == Situation::Fight);
            (since_cut, verdict.cuts) = (0.0, verdict.cuts + 1);
        }
        verdict.pops += usize::from(!cut && surprise / (moment.dt * moment.dt * 60.0) > 15.0);
        last_velocity = Some(velocity).filter(|_| !cut);

        let seen = |index: usize| usize::from(is_seen(stage, moment, view, index));
        match moment.situation {
            Situation::Talk => add(&mut verdict.talk, [1, seen(moment.subject)]),
            Situation::Fight => {
                add(&mut verdict.fight, [1, seen(moment.subject)]);
                let in_sight = |enemy: &usize| {
                    !stage.blocked(head(&moment.actors[0]), head(&moment.actors[*enemy]))
                };
                add(
                    &mut verdict.duel,
                    moment
                        .target
                        .filter(in_sight)
                        .map_or([0; 2], |enemy| [1, seen(enemy)]),
                );
            }
            Situation::Exploration => {}
        }
    }
    verdict
}

pub fn add<const N: usize>(sums: &mut [usize; N], more: [usize; N]) {
    sums.iter_mut()
        .zip(more)
        .for_each(|(sum, more)| *sum += more);
}

//! The last seconds of the game, as a replay needs them.

use std::collections::VecDeque;

use camera_core::glam::Vec3;
use camera_core::{Context, Role, Spring, Subject};

/// Seconds between the moments that are kept.
const INTERVAL: f64 = 1.0 / 30.0;
/// How many are: 20 s in all.
const CAPACITY: usize = 600;
/// This many subjects of each frame are kept: the player, and then the first others.
pub(super) const SUBJECTS: usize = 4;

/// A subject as it was.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    pub id: u64,
    role: Role,
    pub core: Vec3,
    facing: Vec3,
    height: f32,
    radius: f32,
}

impl Sighting {
    fn of(subject: &Subject, up: Vec3) -> Self {
        Self {
            id: subject.id,
            role: subject.role,
            core: subject.core(up),
            facing: subject.facing,
            height: subject.height,
            radius: subject.radius,
        }
    }

    pub(super) fn to_subject(self, up: Vec3) -> Subject {
        let mut subject = Subject::new(self.id, Vec3::ZERO)
            .with_role(self.role)
            .with_facing(self.facing)
            .with_size(self.height, self.radius);
        subject.feet = self.core - subject.core(up);
        subject
    }

    fn lerp(self, next: Self, fraction: f32) -> Self {
        Self {
            core: self.core + (next.core - self.core) * fraction,
            facing: self
                .facing
                .lerp(next.facing, fraction)
                .normalize_or(next.facing),
            height: self.height + (next.height - self.height) * fraction,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Moment {
    time: f64,
    sightings: [Option<Sighting>; SUBJECTS],
}

/// The last seconds of the game.
#[derive(Clone, Debug, Default)]
pub(super) struct History {
    moments: VecDeque<Moment>,
    /// Game time, which stands still while the replay plays.
    pub now: f64,
    height: Option<Spring<f32>>,
}

impl History {
    pub(super) fn record(&mut self, cx: &Context) {
        self.now += f64::from(cx.frame.dt);
        let player = self.present(cx);
        if self
            .moments
            .back()
            .is_some_and(|last| self.now - last.time < INTERVAL)
        {
            return;
        }
        self.make_room();
        if self.moments.len() == CAPACITY {
            self.moments.pop_front();
        }
        let others = cx
            .frame
            .subjects
            .iter()
            .filter(|other| other.is_valid() && other.id != player.id);
        let others = others.map(|other| Sighting::of(other, cx.horizon.up()));
        let mut sightings = [player].into_iter().chain(others);
        self.moments.push_back(Moment {
            time: self.now,
            sightings: std::array::from_fn(|_| sightings.next()),
        });
    }

    /// Allocates all that it will need. A new or cloned history has no room to spare.
    pub(super) fn make_room(&mut self) {
        self.moments.reserve(CAPACITY - self.moments.len());
    }

    /// The subject now, easing down and up as it crouches.
    pub(super) fn present(&mut self, cx: &Context) -> Sighting {
        let crouch_time = camera_collision::PivotSettings::default().crouch_time;
        let mut subject = cx.subject;
        let height = self.height.get_or_insert(Spring::new(subject.height));
        subject.height = height.seek(subject.height, crouch_time, cx.dt);
        Sighting::of(&subject, cx.horizon.up())
    }

    /// Seconds that it holds.
    pub(super) fn length(&self) -> f32 {
        self.moments
            .front()
            .map_or(0.0, |first| (self.now - first.time) as f32)
    }

    /// A subject as it was at a time. After the last moment it heads for `latest`.
    pub(super) fn at(&self, latest: Sighting, time: f64) -> Sighting {
        let find = |index: usize| {
            let moment = self.moments.get(index)?;
            let mut sightings = moment.sightings.iter().flatten();
            let sighting = sightings.find(|sighting| sighting.id == latest.id)?;
            Some((moment.time, *sighting))
        };
        let next = self.next_moment(time);
        let (time_after, after) = find(next).unwrap_or((self.now, latest));
        let before = next.checked_sub(1).and_then(find);
        let (time_before, before) = before.unwrap_or((time_after, after));
        if time_after <= time_before {
            return after;
        }
        let fraction = ((time - time_before) / (time_after - time_before)).clamp(0.0, 1.0);
        before.lerp(after, fraction as f32)
    }

    /// Everyone who was there at a time, whether or not they still are.
    pub(super) fn everyone_at(&self, time: f64) -> impl Iterator<Item = Sighting> {
        let moment = self.moments.get(self.next_moment(time).saturating_sub(1));
        let sightings = moment.into_iter().flat_map(|moment| moment.sightings);
        sightings.flatten().map(move |then| self.at(then, time))
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        for moment in &mut self.moments {
            for sighting in moment.sightings.iter_mut().flatten() {
                sighting.core += offset;
            }
        }
    }

    /// The index of the first moment after a time.
    fn next_moment(&self, time: f64) -> usize {
        self.moments.partition_point(|moment| moment.time <= time)
    }
}

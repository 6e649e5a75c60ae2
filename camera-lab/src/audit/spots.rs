//! Trouble spots: faults that happened near each other, gathered and ranked.

use std::collections::{BTreeMap, BTreeSet};

use camera_kit::glam::Vec3;
use camera_kit::{TraceRow, TrackRow};

use super::cause::likely_cause;
use super::film::Filmed;
use crate::run::PLAYER;
use crate::score::body::Body;
use crate::score::fault::Fault;

/// Faults less than this many of the character's heights apart are at one spot.
pub const SPOT_RADIUS: f32 = 1.7;
/// A difference in height counts double toward that distance, which keeps storeys apart.
const AXIS_WEIGHTS: Vec3 = Vec3::new(1.0, 2.0, 1.0);
/// How many of the worst spots are shown in full.
pub const FEATURED_SPOTS: usize = 10;
/// The opacity that pictures leave a faded character, as a game might.
const FADED_OPACITY: f32 = 0.25;
/// The most spots that are kept, which bounds the memory of a long audit.
const MAX_SPOTS: usize = 400;

#[derive(Clone)]
pub struct Spot {
    /// The sum over all the faults here.
    severity: f64,
    /// The number of frames with each kind of fault.
    pub frames: BTreeMap<Fault, u32>,
    /// For each kind, the frame that shows it best.
    incidents: BTreeMap<Fault, Incident>,
}

/// One fault in one frame.
#[derive(Clone)]
pub struct Incident {
    pub fault: Fault,
    /// The index of the route.
    pub route: usize,
    pub row: TrackRow,
    pub view: TraceRow,
    /// The name of the camera on top.
    pub camera: String,
    pub cause: String,
    /// What the cameras have faded the character to.
    pub opacity: f32,
}

impl Incident {
    fn eye_distance(&self) -> f64 {
        self.view.eye.distance(Body::of_player(&self.row).head)
    }
}

impl Spot {
    /// A spot with a single fault.
    pub fn new(fault: Fault, route: usize, filmed: &Filmed) -> Self {
        let Filmed {
            row, view, cameras, ..
        } = *filmed;
        let fade = cameras.fades().find(|fade| fade.id == PLAYER);
        let incident = Incident {
            fault,
            route,
            row: row.clone(),
            view: *view,
            camera: cameras.active().to_string(),
            cause: likely_cause(fault, filmed),
            opacity: fade.map_or(1.0, |fade| fade.opacity(FADED_OPACITY)),
        };
        Self {
            severity: fault.severity(),
            frames: BTreeMap::from([(fault, 1)]),
            incidents: BTreeMap::from([(fault, incident)]),
        }
    }

    /// The incident that the report shows: one of the kind that adds most to the severity.
    pub fn worst(&self) -> &Incident {
        let severity = |incident: &&Incident| {
            incident.fault.severity() * f64::from(self.frames[&incident.fault])
        };
        let worst = self
            .incidents
            .values()
            .max_by(|a, b| severity(a).total_cmp(&severity(b)));
        worst.expect("a spot starts with an incident")
    }

    /// Where the character stood at the worst fault.
    pub fn feet(&self) -> Vec3 {
        self.worst().row.feet
    }

    /// The spot with just one kind of its faults, if it has that kind.
    fn only(&self, fault: Fault) -> Option<Self> {
        let frames = *self.frames.get(&fault)?;
        Some(Self {
            severity: fault.severity() * f64::from(frames),
            frames: BTreeMap::from([(fault, frames)]),
            incidents: BTreeMap::from([(fault, self.incidents.get(&fault)?.clone())]),
        })
    }

    fn is_near(&self, other: &Self) -> bool {
        let offset = (self.feet() - other.feet()) * AXIS_WEIGHTS;
        offset.length() < SPOT_RADIUS * other.worst().row.height
    }

    fn absorb(&mut self, other: Self) {
        self.severity += other.severity;
        for (fault, count) in other.frames {
            *self.frames.entry(fault).or_default() += count;
        }
        for (fault, incident) in other.incidents {
            // Of frames with the same fault, the one with the eye nearest shows the trouble best.
            if self
                .incidents
                .get(&fault)
                .is_none_or(|known| incident.eye_distance() < known.eye_distance())
            {
                self.incidents.insert(fault, incident);
            }
        }
    }
}

#[derive(Default)]
pub struct Spots {
    spots: Vec<Spot>,
}

impl Spots {
    /// Adds a spot, as part of the first one that is near it if there is any.
    pub fn add(&mut self, spot: Spot) {
        match self.spots.iter_mut().find(|known| known.is_near(&spot)) {
            Some(known) => known.absorb(spot),
            None => self.spots.push(spot),
        }
    }

    /// Adds all of `other`, ranks the spots and keeps the worst.
    pub fn merge(&mut self, other: Self) {
        for spot in other.spots {
            self.add(spot);
        }
        self.spots.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        self.spots.truncate(MAX_SPOTS);
    }

    /// The worst of each kind of fault, so that a rare kind isn't crowded out, and then the worst of the rest. They
    /// are ranked.
    pub fn featured(&self) -> Vec<Spot> {
        let mut featured: Vec<Spot> = self.spots.iter().take(FEATURED_SPOTS).cloned().collect();
        let kinds: BTreeSet<Fault> = self
            .spots
            .iter()
            .flat_map(|spot| spot.frames.keys().copied())
            .collect();
        for kind in kinds {
            if featured.iter().all(|spot| spot.worst().fault != kind) {
                let of_kind = self.spots.iter().filter_map(|spot| spot.only(kind));
                featured.extend(of_kind.max_by(|a, b| a.severity.total_cmp(&b.severity)));
            }
        }
        featured.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        while featured.len() > FEATURED_SPOTS {
            let kinds: Vec<_> = featured.iter().map(|spot| spot.worst().fault).collect();
            let last_repeat =
                (0..kinds.len()).rfind(|&index| kinds[..index].contains(&kinds[index]));
            featured.remove(last_repeat.unwrap_or(kinds.len() - 1));
        }
        featured
    }

    /// The worst first, as of the last [`Self::merge`].
    pub fn ranked(&self) -> &[Spot] {
        &self.spots
    }
}

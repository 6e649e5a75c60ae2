//! Where the camera had trouble.

use camera_kit::glam::Vec3;
use camera_kit::{Manager, TraceRow, TrackRow};

use super::cause::likely_cause;
use crate::score::judge::Fault;
use crate::score::mesh::Mesh;

/// Trouble this many of the character's heights apart, or less, is at one spot.
const NEARBY: f32 = 1.7;
/// The most spots that are kept, which bounds the memory of a long audit.
const MOST_SPOTS: usize = 400;

#[derive(Clone)]
pub struct Spot {
    /// How bad all the trouble here is, and how bad that at the moment which is shown.
    pub weight: f64,
    worst: f64,
    /// Frames with each kind of fault.
    pub counts: std::collections::BTreeMap<Fault, u32>,
    pub fault: Fault,
    pub route: usize,
    pub row: TrackRow,
    pub view: TraceRow,
    pub camera: String,
    pub cause: String,
}

impl Fault {
    /// Its name, and what it means.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Clip => ("clip", "The view enters a surface"),
            Self::Tunnel => ("tunnel", "The eye passes through a surface"),
            Self::Cut => ("cut", "The view cuts"),
            Self::Hidden => ("hidden", "The character is out of sight"),
            Self::Pop => ("pop", "The eye jumps"),
            Self::Jolt => ("jolt", "The view jerks round"),
            Self::Cramped => ("cramped", "The eye is against the character's head"),
        }
    }

    /// For each frame of it.
    fn weight(self) -> f64 {
        match self {
            Self::Clip | Self::Tunnel => 200.0,
            Self::Cut => 100.0,
            Self::Pop => 40.0,
            Self::Jolt => 20.0,
            Self::Hidden => 4.0,
            Self::Cramped => 0.3,
        }
    }
}

#[derive(Clone, Default)]
pub struct Spots(Vec<Spot>);

impl Spots {
    pub fn note(
        &mut self,
        fault: Fault,
        route: usize,
        (row, view): (&TrackRow, &TraceRow),
        cameras: &Manager,
        mesh: &Mesh,
    ) {
        // Of like frames, the one with the eye nearest shows the trouble best.
        let worst = fault.weight()
            + 0.01
                / (1.0
                    + view
                        .eye
                        .distance((row.feet + Vec3::Y * row.height).as_dvec3()));
        let (camera, cause) = (
            cameras.active().to_string(),
            likely_cause(fault, row, cameras, mesh),
        );
        self.add(Spot {
            weight: fault.weight(),
            worst,
            counts: [(fault, 1)].into(),
            fault,
            route,
            row: row.clone(),
            view: *view,
            camera,
            cause,
        });
    }

    pub fn merge(&mut self, other: Self) {
        other.0.into_iter().for_each(|spot| self.add(spot));
        self.0.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        self.0.truncate(MOST_SPOTS);
    }

    /// The worst first, once merged.
    pub fn ranked(&self) -> &[Spot] {
        &self.0
    }

    fn add(&mut self, mut spot: Spot) {
        let is_near = |known: &&mut Spot| {
            ((known.row.feet - spot.row.feet) * Vec3::new(1.0, 2.0, 1.0)).length()
                < NEARBY * spot.row.height
        };
        let Some(known) = self.0.iter_mut().find(is_near) else {
            return self.0.push(spot);
        };
        if spot.worst > known.worst {
            std::mem::swap(known, &mut spot);
        }
        known.weight += spot.weight;
        spot.counts
            .into_iter()
            .for_each(|(fault, count)| *known.counts.entry(fault).or_default() += count);
    }
}

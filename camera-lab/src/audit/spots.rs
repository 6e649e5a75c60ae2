//! Where the camera had trouble, and why that is likely to be.

use camera_kit::glam::{DVec3, Vec3};
use camera_kit::{Horizon, Manager, TraceRow, TrackRow};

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
        let worst = fault.weight() + 0.01 / (1.0 + view.eye.distance((row.feet + Vec3::Y * row.height).as_dvec3()));
        let (camera, cause) = (cameras.active().to_string(), likely_cause(fault, row, cameras, mesh));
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
            ((known.row.feet - spot.row.feet) * Vec3::new(1.0, 2.0, 1.0)).length() < NEARBY * spot.row.height
        };
        let Some(known) = self.0.iter_mut().find(is_near) else { return self.0.push(spot) };
        if spot.worst > known.worst {
            std::mem::swap(known, &mut spot);
        }
        known.weight += spot.weight;
        spot.counts.into_iter().for_each(|(fault, count)| *known.counts.entry(fault).or_default() += count);
    }
}

/// What the cameras were doing, and what the place is like.
fn likely_cause(fault: Fault, row: &TrackRow, cameras: &Manager, mesh: &Mesh) -> String {
    let (guarded, camera) = (cameras.guarded(), cameras.active());
    let zone = cameras.persistent().iter().find(|known| known.request.camera == camera).map(|known| known.name);
    let doing = match (guarded, zone) {
        (None, _) => Some(format!("`{camera}` is not guarded against walls")),
        (Some(guarded), _) if guarded.no_room => Some("There is no room here for even a tenth of the lens".into()),
        (_, Some(zone)) => {
            Some(format!("The zone `{zone}` has put `{camera}` on top; move that camera or shrink the zone"))
        }
        (Some(guarded), _) if guarded.cut => Some("The eye was left behind a wall with no way round".into()),
        _ if cameras.layers().count() > 1 && fault != Fault::Cramped => {
            Some(format!("A blend to `{camera}` was under way"))
        }
        (Some(guarded), _) if guarded.moved.length() > 0.05 => {
            Some("The guard had to stop the eye, as the boom met the obstacle too late".into())
        }
        _ => None,
    };

    let (height, head) = (f64::from(row.height), (row.feet + Vec3::Y * 0.9 * row.height).as_dvec3());
    let room = |way: DVec3| mesh.cast(head, way, 4.0 * height).map_or(f64::MAX / 4.0, |landing| landing.distance);
    let ways = (0..8).map(|i| Horizon::default().heading(i as f32 * std::f32::consts::FRAC_PI_8).as_dvec3());
    let (width, ceiling) =
        (ways.map(|way| room(way) + room(-way)).fold(f64::MAX, f64::min), room(DVec3::Y) + 0.9 * height);
    let behind = room((cameras.gameplay_view().pose.rotation * Vec3::Z).as_dvec3());
    let place = if width < 1.3 * height {
        format!("The way is {width:.1} m wide. Widen it, or add a zone with a shorter `distance` or a placed camera")
    } else if ceiling < 1.35 * height {
        format!("The ceiling is {ceiling:.1} m high. Add a zone that flattens `rest_pitch` and shortens `distance`")
    } else if behind < 0.5 * height {
        format!(
            "A wall is {behind:.1} m behind the character's head. Keep the character further from it, or add a zone with a `preferred_yaw` along it"
        )
    } else if behind < 2.0 * height {
        format!(
            "Something stands {behind:.1} m behind the character. If it is thin, make it see-through; if it is a corner, round it with a camera blocker"
        )
    } else {
        "The place is open, so look to the camera's settings".into()
    };
    doing.into_iter().chain([place]).map(|sentence| sentence + ".").collect::<Vec<_>>().join(" ")
}

//! Zones as components.
//!
//! Each is added to every screen's rig about its own origin, and then moved to where its entity is. So one that rides
//! on a ship keeps its state.

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use camera_kit::{Blend, Error, Firing, Override, Pose, Request, Rig, Screen, Volume, Zone};

use crate::complaints::Complaints;
use crate::plugin::Step;
use crate::space::Places;
use crate::{Cameras, WorldScale};

/// The piece of each rig that holds them all.
const PIECE: &str = "zones of entities";
/// A change of scale by less than this fraction is rounding.
const SAME_SCALE: f32 = 1e-3;

/// A region that changes a screen's cameras while its player is inside. It moves, turns and scales with its entity.
///
/// Changing the component starts the zone afresh.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Transform, ZonePlace)]
#[non_exhaustive]
pub struct CameraZone {
    /// The region, centred on the entity.
    pub shape: ZoneShape,
    /// A camera to ask for.
    pub camera: Option<String>,
    /// That request's rank among zones; higher wins.
    pub priority: i32,
    /// The seconds of the blend to it, where 0 is a cut. The rig decides if `None`.
    pub blend_time: Option<f32>,
    /// Settings to ease to other values.
    pub overrides: Vec<ZoneOverride>,
    /// Keeps the eye of the player's camera inside.
    pub confines: bool,
    /// One of the rig's shakes, to play when it fires.
    pub shake: Option<String>,
    /// One of the rig's sequences, likewise.
    pub sequence: Option<String>,
    /// When it is in effect.
    pub firing: ZoneFiring,
    /// Seconds for which it stays in effect after it fires.
    pub duration: Option<f32>,
}

/// A zone's region, in Bevy's units and before the entity's scale.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ZoneShape {
    /// A box of this whole size.
    Cuboid(Vec3),
    /// A ball of this radius.
    Sphere(f32),
}

impl Default for ZoneShape {
    fn default() -> Self {
        Self::Cuboid(Vec3::ONE)
    }
}

/// A number that a zone changes.
#[derive(Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Default)]
pub struct ZoneOverride {
    /// A camera in the rig.
    pub camera: String,
    /// One of its settings.
    pub setting: String,
    /// In metres, seconds or degrees.
    pub value: f32,
}

/// When a zone is in effect.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ZoneFiring {
    /// While the player is inside.
    #[default]
    Continuous,
    /// From each time that they enter, for its duration or until it is stopped.
    Edge,
    /// The same, the first time only.
    Once,
}

impl CameraZone {
    /// A box of this whole size, which does nothing but send [`CameraMessage`](crate::CameraMessage)s.
    pub fn cuboid(size: Vec3) -> Self {
        Self {
            shape: ZoneShape::Cuboid(size),
            ..default()
        }
    }

    /// A ball, likewise.
    pub fn sphere(radius: f32) -> Self {
        Self {
            shape: ZoneShape::Sphere(radius),
            ..default()
        }
    }

    /// Asking for a camera.
    #[must_use]
    pub fn with_camera(mut self, camera: impl Into<String>) -> Self {
        self.camera = Some(camera.into());
        self
    }

    /// Changing one more setting.
    #[must_use]
    pub fn with_override(mut self, camera: &str, setting: &str, value: f32) -> Self {
        self.overrides.push(ZoneOverride {
            camera: camera.into(),
            setting: setting.into(),
            value,
        });
        self
    }

    /// What a manager calls the zone of an entity, for its `fire_zone`, `stop_zone` and `enable_zone`.
    pub fn name_of(entity: Entity) -> String {
        format!("zone {entity}")
    }

    /// `scale` is the metres of one of the entity's own units, along each axis.
    fn for_rig(&self, scale: Vec3) -> Result<Zone, Error> {
        let volume = match self.shape {
            ZoneShape::Cuboid(size) => Volume::cuboid(Pose::default(), (size * scale).to_array())?,
            ZoneShape::Sphere(radius) => Volume::sphere([0.0; 3], radius * scale.max_element())?,
        };
        let mut zone = Zone::new(volume.clone());
        zone.confinement = self.confines.then_some(volume);
        zone.firing = match self.firing {
            ZoneFiring::Continuous => Firing::Continuous,
            ZoneFiring::Edge => Firing::Edge,
            ZoneFiring::Once => Firing::Once,
        };
        zone.duration = self.duration;
        zone.shake = self.shake.as_ref().map(Into::into);
        zone.sequence = self.sequence.as_ref().map(Into::into);
        zone.request = self.camera.as_ref().map(|camera| {
            let mut request = Request::new(camera);
            request.priority = self.priority;
            request.blend = self.blend_time.map(Blend::new);
            request
        });
        for change in &self.overrides {
            let change = Override::new(&change.camera, &change.setting, change.value);
            zone.overrides.push(change);
        }
        Ok(zone)
    }
}

/// Where a zone's entity is, in metres.
#[derive(Component, Default)]
struct ZonePlace {
    pose: Pose,
    scale: Vec3,
    has_moved: bool,
}

/// The zones that screens' rigs should have.
#[derive(Resource, Default)]
pub(crate) struct ZoneList {
    /// Counts up when any is added, changed or removed.
    revision: u64,
    /// With those that the last revision removed, which have yet to end.
    names: Vec<(camera_kit::Name, Entity)>,
    present: EntityHashSet,
}

impl ZoneList {
    pub(crate) fn entity_named(&self, name: camera_kit::Name) -> Option<Entity> {
        let (_, entity) = self.names.iter().find(|(known, _)| *known == name)?;
        Some(*entity)
    }

    fn revise(&mut self, entities: impl Iterator<Item = Entity>) {
        self.revision += 1;
        let before = std::mem::replace(&mut self.present, entities.collect());
        let named =
            |&entity: &Entity| (camera_kit::Name::new(&CameraZone::name_of(entity)), entity);
        self.names = before.union(&self.present).map(named).collect();
    }
}

/// What one screen's rig has of them.
#[derive(Clone, Debug, Default)]
pub(crate) struct LoadedZones {
    list_revision: u64,
    /// A zone that was refused is tried again when this changes, since its camera may have come.
    rig_revision: u64,
    refusals: Vec<String>,
}

pub(crate) fn set_up(app: &mut App) {
    let systems = (survey, load).chain();
    app.register_type::<CameraZone>()
        .init_resource::<ZoneList>()
        .add_systems(PostUpdate, systems.in_set(Step::LoadZones));
}

fn survey(
    mut zones: Query<(Entity, Ref<CameraZone>, &mut ZonePlace)>,
    places: Places,
    world_scale: Res<WorldScale>,
    mut list: ResMut<ZoneList>,
) {
    let mut has_changed = zones.iter().len() != list.present.len();
    for (entity, zone, mut place) in &mut zones {
        let transform = places.of(entity);
        let pose = world_scale.pose_of(&transform);
        place.has_moved = pose != place.pose;
        place.pose = pose;

        let scale = transform.scale().abs() / world_scale.units_per_metre();
        let is_rescaled = (scale - place.scale).abs().cmpgt(scale * SAME_SCALE).any();
        if is_rescaled {
            place.scale = scale;
        }
        has_changed |= is_rescaled || zone.is_changed();
    }
    if has_changed {
        list.revise(zones.iter().map(|(entity, ..)| entity));
    }
}

fn load(
    zones: Query<(Entity, &CameraZone, &ZonePlace)>,
    list: Res<ZoneList>,
    mut screens: Query<&mut Cameras>,
    mut complaints: ResMut<Complaints>,
) {
    for mut cameras in &mut screens {
        let Cameras {
            manager, loaded, ..
        } = &mut *cameras;
        let may_now_fit =
            !loaded.zones.refusals.is_empty() && loaded.zones.rig_revision != loaded.revision;
        let is_stale = loaded.zones.list_revision != list.revision || may_now_fit;
        if is_stale {
            loaded.zones = LoadedZones {
                list_revision: list.revision,
                rig_revision: loaded.revision,
                refusals: manager.edit_rig(|rig| replace_zones(rig, &zones)),
            };
        }
        for refusal in &loaded.zones.refusals {
            complaints.add(refusal.clone());
        }

        for &(name, entity) in &list.names {
            if let Ok((.., place)) = zones.get(entity)
                && (is_stale || place.has_moved)
            {
                let in_level = place.pose.position - manager.origin();
                // It fails for a zone that the rig refused, which has its complaint already.
                _ = manager.move_zone(name, Pose::new(in_level, place.pose.rotation));
            }
        }
    }
}

/// One bad zone doesn't keep the rest out. Returns what is wrong with each.
fn replace_zones(rig: &mut Rig, zones: &Query<(Entity, &CameraZone, &ZonePlace)>) -> Vec<String> {
    let mut refusals = Vec::new();
    let Ok(()) = rig.load_piece::<std::convert::Infallible>(PIECE, |rig| {
        for (entity, zone, place) in zones {
            let added = zone
                .for_rig(place.scale)
                .and_then(|zone| rig.add_zone(&CameraZone::name_of(entity), zone));
            if let Err(error) = added {
                refusals.push(format!("the `CameraZone` of {entity}: {error}"));
            }
        }
        Ok(())
    });
    refusals
}

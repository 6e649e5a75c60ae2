//! Requests as components.

use bevy::prelude::*;
use camera_kit::{Blend, Horizon, Request, Role, Screen, Tier};

use crate::complaints::Complaints;
use crate::plugin::Step;
use crate::space::{Places, to_kit};
use crate::spawn_order::SpawnOrder;
use crate::subjects::Subjects;
use crate::{Cameras, Filmed, WorldScale};

/// On a camera: the rig's camera to use while nothing else is asked for. By default it is `follow`.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Cameras)]
pub struct FallbackCamera(pub String);

impl FallbackCamera {
    /// The camera of this name.
    pub fn new(camera: impl Into<String>) -> Self {
        Self(camera.into())
    }
}

impl Default for FallbackCamera {
    fn default() -> Self {
        Self::new("follow")
    }
}

/// Asks for a camera for as long as the component is there. The highest tier wins, then the highest priority, and
/// then the newest.
///
/// On a camera or on a player it is for that one's screen. On any other entity it is for every screen.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
pub struct CameraRequest {
    /// A camera in the rig.
    pub camera: String,
    /// Whom to film, if not the player. They must be [`Filmed`].
    #[entities]
    pub subject: Option<Entity>,
    /// A second subject, for cameras that film two. They must be [`Filmed`].
    #[entities]
    pub target: Option<Entity>,
    /// For cameras that work from a place, as `fixed` does: the entity that is there. It may move.
    #[entities]
    pub anchor: Option<Entity>,
    /// The one camera entity that it is for, wherever the component is.
    #[entities]
    pub screen: Option<Entity>,
    /// A clip in the rig, for cameras that play one.
    pub clip: Option<String>,
    /// The seconds of the blend to it, where 0 is a cut. The rig decides if `None`.
    pub blend_time: Option<f32>,
    /// That of the camera's type if `None`.
    pub tier: Option<RequestTier>,
    /// The rank within the tier; higher wins.
    pub priority: i32,
    #[reflect(ignore, clone)]
    order: SpawnOrder,
}

/// A band of priorities, from the lowest.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RequestTier {
    /// Cameras that go with how the character moves.
    Game,
    /// Cameras that designers place, and those of zones.
    Designer,
    /// Cameras that the level must not overrule, such as `aim`.
    Special,
    /// Cut-scenes, which mute the controls.
    Cinematic,
}

impl From<RequestTier> for Tier {
    fn from(tier: RequestTier) -> Self {
        match tier {
            RequestTier::Game => Self::Game,
            RequestTier::Designer => Self::Designer,
            RequestTier::Special => Self::Special,
            RequestTier::Cinematic => Self::Cinematic,
        }
    }
}

impl CameraRequest {
    /// For the rig's camera of this name.
    pub fn new(camera: impl Into<String>) -> Self {
        Self {
            camera: camera.into(),
            ..default()
        }
    }

    /// Filming someone other than the player.
    #[must_use]
    pub fn with_subject(mut self, subject: Entity) -> Self {
        self.subject = Some(subject);
        self
    }

    /// With a second subject.
    #[must_use]
    pub fn with_target(mut self, target: Entity) -> Self {
        self.target = Some(target);
        self
    }

    /// From where an entity is.
    #[must_use]
    pub fn with_anchor(mut self, anchor: Entity) -> Self {
        self.anchor = Some(anchor);
        self
    }

    /// For one camera entity only.
    #[must_use]
    pub fn on_screen(mut self, screen: Entity) -> Self {
        self.screen = Some(screen);
        self
    }

    /// With a blend of so many seconds.
    #[must_use]
    pub fn with_blend_time(mut self, seconds: f32) -> Self {
        self.blend_time = Some(seconds);
        self
    }

    /// With a tier and a priority of its own.
    #[must_use]
    pub fn with_priority(mut self, tier: RequestTier, priority: i32) -> Self {
        self.tier = Some(tier);
        self.priority = priority;
        self
    }

    fn for_manager(&self, places: &Places, scale: WorldScale) -> Request {
        let mut request = Request::new(&self.camera);
        request.subject = self.subject.map(Entity::to_bits);
        request.target = self.target.map(Entity::to_bits);
        request.clip = self.clip.as_ref().map(Into::into);
        request.blend = self.blend_time.map(Blend::new);
        request.tier = self.tier.map(Into::into);
        request.priority = self.priority;
        if let Some(anchor) = self.anchor {
            request = request.with_moving_anchor(scale.pose_of(&places.of(anchor)));
            // A moving anchor is free to jump, so the take tells one entity from another.
            request.take = anchor.index_u32();
        }
        request
    }
}

pub(crate) fn set_up(app: &mut App) {
    let systems = (request_fallbacks, make_requests).chain();
    app.register_type::<CameraRequest>()
        .register_type::<FallbackCamera>()
        .add_systems(PostUpdate, systems.in_set(Step::Request));
}

fn request_fallbacks(
    mut screens: Query<(Entity, &mut Cameras, &FallbackCamera)>,
    subjects: Res<Subjects>,
    mut complaints: ResMut<Complaints>,
) {
    for (screen, mut cameras, FallbackCamera(name)) in &mut screens {
        let mut request = Request::new(name).with_priority(Tier::Game, i32::MIN);
        if start_afresh(&mut cameras, &subjects) {
            cameras.fallback_take = cameras.fallback_take.wrapping_add(1);
            request = request.with_blend(Blend::CUT);
        }
        request.take = cameras.fallback_take;
        if let Err(error) = cameras.manager.request(request) {
            complaints.add_about(screen, format!("the `FallbackCamera` of {screen}: {error}"));
        }
    }
}

/// Whether the view so far is worth nothing: it was of a player who has gone, or by a guess at this one's size. If
/// so, this sets the angles to start at, which would otherwise hold what was at the screen's centre.
fn start_afresh(cameras: &mut Cameras, subjects: &Subjects) -> bool {
    let Some(player) = cameras
        .player
        .filter(|_| cameras.manager.picture().is_some())
    else {
        return false;
    };
    let mut angles = cameras.manager.angles();
    if subjects.just_added.contains(&player) {
        let newcomer = subjects.all.iter().find(|it| it.id == player.to_bits());
        let horizon = Horizon::new(to_kit(cameras.up));
        angles.yaw = newcomer.map_or(angles.yaw, |it| horizon.angles_toward(it.facing).yaw);
    } else if !subjects.just_measured.contains(&player) {
        return false;
    }
    // It fails if the player's facing isn't finite, which the frame reports.
    cameras.manager.set_angles(angles).is_ok()
}

/// A request, and whom it is for.
struct Pending {
    order: SpawnOrder,
    holder: Entity,
    request: Request,
    screen: Option<Entity>,
    player: Option<Entity>,
}

fn make_requests(
    holders: Query<(Entity, &CameraRequest, Option<&Filmed>)>,
    mut screens: Query<(Entity, &mut Cameras)>,
    places: Places,
    scale: Res<WorldScale>,
    mut complaints: ResMut<Complaints>,
    mut pending: Local<Vec<Pending>>,
) {
    pending.clear();
    for (holder, wish, filmed) in &holders {
        if wish.anchor.is_some_and(|anchor| !places.has(anchor)) {
            complaints.add_about(
                holder,
                format!("the `CameraRequest` of {holder}: its anchor has no `Transform`"),
            );
            continue;
        }
        let has_screen = |(_, cameras): (_, &Cameras)| cameras.player == Some(holder);
        let is_player = filmed.is_some_and(|filmed| filmed.0.role == Role::Player)
            || screens.iter().any(has_screen);
        let own_screen = screens.contains(holder).then_some(holder);
        pending.push(Pending {
            order: wish.order,
            holder,
            request: wish.for_manager(&places, *scale),
            screen: wish.screen.or(own_screen),
            player: (is_player && wish.screen.is_none()).then_some(holder),
        });
    }
    // Among equals, a manager takes the last.
    pending.sort_unstable_by_key(|pending| (pending.order, pending.holder));

    for (screen, mut cameras) in &mut screens {
        for pending in &*pending {
            let is_for_it = pending.screen.is_none_or(|only| only == screen)
                && pending.player.is_none_or(|of| Some(of) == cameras.player);
            if is_for_it && let Err(error) = cameras.manager.request(pending.request) {
                let holder = pending.holder;
                complaints.add_about(holder, format!("the `CameraRequest` of {holder}: {error}"));
            }
        }
    }
}

//! Drives Bevy's cameras with `camera-kit`. Give a camera [`Cameras`] and the player [`Filmed`].
//!
//! Bevy's axes are ours. Its glam is another version, so vectors cross as arrays.

use std::marker::PhantomData;

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::prelude::*;
use camera_kit::{Frame, LookInput, Manager, Mode, Role, Subject};

/// The game's physics, as a system parameter that can answer the cameras' questions.
pub trait Physics: SystemParam + 'static {
    /// Lends a world whose ids are [`Entity::to_bits`].
    fn world<'a>(item: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a;
}

/// For a game with no walls.
impl Physics for () {
    fn world<'a>(_: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a {
        camera_kit::EmptyWorld
    }
}

/// Moves every entity that has [`Cameras`], just before transforms are propagated.
pub struct CameraKitPlugin<P = ()>(PhantomData<fn(P)>);

impl<P> Default for CameraKitPlugin<P> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// Order physics before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct CameraKitSystems;

impl<P: Physics> Plugin for CameraKitPlugin<P> {
    fn build(&self, app: &mut App) {
        let before_they_are_used = CameraKitSystems
            .before(TransformSystems::Propagate)
            .before(bevy::camera::CameraUpdateSystems);
        app.configure_sets(PostUpdate, before_they_are_used)
            .add_systems(PostUpdate, film::<P>.in_set(CameraKitSystems));
    }
}

/// One screen's cameras. Its entity has no parent.
#[derive(Component, Debug)]
#[require(Transform, Projection)]
#[non_exhaustive]
pub struct Cameras {
    /// Make requests of it in `Update`.
    pub manager: Manager,
    /// The controls for this frame. They are cleared once used.
    pub look: LookInput,
    /// What the player is busy with.
    pub mode: Mode,
}

impl Cameras {
    /// With the cameras in a rig.
    pub fn new(rig: camera_kit::Rig) -> Self {
        Self {
            manager: Manager::new(rig),
            look: LookInput::default(),
            mode: Mode::default(),
        }
    }
}

/// Someone whom cameras may film. Its entity has no parent, and its transform is at its feet.
#[derive(Component, Clone, Copy, Debug)]
#[require(Transform)]
pub struct Filmed(pub Subject);

impl Filmed {
    /// A 1.8 m character. The subject's id, feet and facing are taken from the entity.
    pub fn new(role: Role) -> Self {
        Self(Subject::new(0, [0.0; 3]).with_role(role))
    }
}

fn film<P: Physics>(
    (time, real_time): (Res<Time>, Res<Time<Real>>),
    physics: StaticSystemParam<P>,
    filmed: Query<(Entity, &Transform, &Filmed), Without<Cameras>>,
    mut screens: Query<(&mut Cameras, &mut Transform, &mut Projection)>,
    mut subjects: Local<Vec<Subject>>,
) {
    subjects.clear();
    subjects.extend(
        filmed
            .iter()
            .map(|(entity, transform, &Filmed(mut subject))| {
                (subject.id, subject.feet) =
                    (entity.to_bits(), transform.translation.to_array().into());
                subject.with_facing(transform.forward().to_array())
            }),
    );
    for (mut cameras, mut transform, mut projection) in &mut screens {
        let aspect = match &*projection {
            Projection::Perspective(lens) => lens.aspect_ratio,
            Projection::Orthographic(lens) => lens.area.width() / lens.area.height(),
            Projection::Custom(_) => cameras.manager.view().lens.aspect,
        };
        let frame = Frame::new(time.delta_secs(), &subjects)
            .with_real_dt(real_time.delta_secs())
            .with_aspect(aspect);
        let frame = frame
            .with_mode(cameras.mode)
            .with_look(std::mem::take(&mut cameras.look));
        let view = cameras.manager.update(&frame, &P::world(&physics));
        transform.translation = view.pose.position.to_array().into();
        transform.rotation = Quat::from_array(view.pose.rotation.to_array());
        *projection = projection_of(&view.lens);
    }
}

/// Bevy has nothing between perspective and orthographic, so a blend from one to the other changes over at its end.
fn projection_of(lens: &camera_kit::Lens) -> Projection {
    let (near, far, half) = (
        lens.near,
        lens.far,
        Vec2::from(lens.half_extents(0.0).to_array()),
    );
    if lens.fov_y() > 0.0 {
        let near_clip_plane = Vec4::new(0.0, 0.0, -1.0, -near);
        return PerspectiveProjection {
            fov: lens.fov_y(),
            aspect_ratio: lens.aspect,
            near,
            far,
            near_clip_plane,
        }
        .into();
    }
    let (scaling_mode, area) = (
        bevy::camera::ScalingMode::FixedVertical {
            viewport_height: 2.0 * half.y,
        },
        Rect::from_corners(-half, half),
    );
    OrthographicProjection {
        near,
        far,
        scaling_mode,
        area,
        ..OrthographicProjection::default_3d()
    }
    .into()
}

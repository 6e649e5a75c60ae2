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

/// Runs one frame of each screen's cameras, and gives the view to Bevy's camera.
fn film<P: Physics>(
    time: Res<Time>,
    real_time: Res<Time<Real>>,
    physics: StaticSystemParam<P>,
    filmed: Query<(Entity, &Transform, &Filmed), Without<Cameras>>,
    mut screens: Query<(&mut Cameras, &mut Transform, &mut Projection)>,
    mut subjects: Local<Vec<Subject>>,
) {
    subjects.clear();
    for (entity, transform, &Filmed(mut subject)) in filmed.iter() {
        subject.id = entity.to_bits();
        subject.feet = transform.translation.to_array().into();
        subjects.push(subject.with_facing(transform.forward().to_array()));
    }

    for (mut cameras, mut transform, mut projection) in &mut screens {
        let aspect = match &*projection {
            Projection::Perspective(lens) => lens.aspect_ratio,
            Projection::Orthographic(lens) => lens.area.width() / lens.area.height(),
            Projection::Custom(_) => cameras.manager.view().lens.aspect,
        };
        let look = std::mem::take(&mut cameras.look);
        let frame = Frame::new(time.delta_secs(), &subjects)
            .with_real_dt(real_time.delta_secs())
            .with_aspect(aspect)
            .with_mode(cameras.mode)
            .with_look(look);
        let view = cameras.manager.update(&frame, &P::world(&physics));
        transform.translation = view.pose.position.to_array().into();
        transform.rotation = Quat::from_array(view.pose.rotation.to_array());
        *projection = projection_of(&view.lens);
    }
}

/// Bevy has nothing between perspective and orthographic, so a blend from one to the other changes over at its end.
fn projection_of(lens: &camera_kit::Lens) -> Projection {
    if lens.fov_y() > 0.0 {
        perspective_of(lens).into()
    } else {
        orthographic_of(lens).into()
    }
}

fn perspective_of(lens: &camera_kit::Lens) -> PerspectiveProjection {
    PerspectiveProjection {
        fov: lens.fov_y(),
        aspect_ratio: lens.aspect,
        near: lens.near,
        far: lens.far,
        near_clip_plane: Vec4::new(0.0, 0.0, -1.0, -lens.near),
    }
}

fn orthographic_of(lens: &camera_kit::Lens) -> OrthographicProjection {
    let half_size = Vec2::from(lens.half_extents(0.0).to_array());
    OrthographicProjection {
        near: lens.near,
        far: lens.far,
        scaling_mode: bevy::camera::ScalingMode::FixedVertical {
            viewport_height: 2.0 * half_size.y,
        },
        area: Rect::from_corners(-half_size, half_size),
        ..OrthographicProjection::default_3d()
    }
}

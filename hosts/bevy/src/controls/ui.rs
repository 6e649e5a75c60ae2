//! Whether the UI has a pointer.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::area::Area;

/// Set it while the pointer is over a UI that isn't Bevy's own, such as egui. Clicks, touches and the wheel are then
/// left to that. A drag that has begun goes on.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Default, Debug, Clone)]
pub struct PointerOverUi(pub bool);

#[derive(SystemParam)]
pub(super) struct Ui<'w, 's> {
    other: Res<'w, PointerOverUi>,
    own: nodes::Nodes<'w, 's>,
}

impl Ui<'_, '_> {
    /// `point` is in physical pixels of the area's window.
    pub(super) fn covers(&self, area: &Area, point: Vec2) -> bool {
        self.other.0 || self.own.cover(area.window_entity, point)
    }
}

#[cfg(feature = "ui")]
mod nodes {
    use bevy::ecs::query::QueryData;
    use bevy::ecs::system::SystemParam;
    use bevy::prelude::*;
    use bevy::ui::{CalculatedClip, FocusPolicy};

    use crate::controls::area::Areas;

    #[derive(QueryData)]
    struct UiNode {
        layout: &'static ComputedNode,
        transform: &'static UiGlobalTransform,
        camera: &'static ComputedUiTargetCamera,
        visibility: &'static InheritedVisibility,
        background: &'static BackgroundColor,
        focus: &'static FocusPolicy,
        is_interactive: Has<Interaction>,
        clip: Option<&'static CalculatedClip>,
        pickable: Option<&'static Pickable>,
    }

    impl UiNodeItem<'_, '_> {
        /// Buttons and panels do. Text, pictures and nodes that only lay others out are a HUD, and don't.
        fn takes_pointers(&self) -> bool {
            let by_default = self.is_interactive
                || *self.focus == FocusPolicy::Block
                || !self.background.0.is_fully_transparent();
            let takes = self.pickable.map_or(by_default, |it| it.should_block_lower);
            takes && self.visibility.get()
        }

        /// `point` is from the corner of its camera's viewport.
        fn contains(&self, point: Vec2) -> bool {
            self.layout.contains_point(*self.transform, point)
                && self.clip.is_none_or(|it| it.clip.contains(point))
        }
    }

    /// They are tested here because a finger has no hover: `Interaction` and picking know of it only later in the frame.
    #[derive(SystemParam)]
    pub(super) struct Nodes<'w, 's> {
        nodes: Query<'w, 's, UiNode>,
        areas: Areas<'w, 's>,
    }

    impl Nodes<'_, '_> {
        pub(super) fn cover(&self, window: Entity, point: Vec2) -> bool {
            let mut takers = self.nodes.iter().filter(UiNodeItem::takes_pointers);
            takers.any(|node| {
                let area = node.camera.get().and_then(|camera| self.areas.of(camera));
                area.is_some_and(|area| {
                    area.window_entity == window && node.contains(point - area.rect.min)
                })
            })
        }
    }
}

#[cfg(not(feature = "ui"))]
mod nodes {
    use std::marker::PhantomData;

    use bevy::ecs::system::SystemParam;
    use bevy::prelude::*;

    /// Without Bevy's UI there are none.
    #[derive(SystemParam)]
    pub(super) struct Nodes<'w, 's>(PhantomData<(&'w (), &'s ())>);

    impl Nodes<'_, '_> {
        pub(super) fn cover(&self, _window: Entity, _point: Vec2) -> bool {
            false
        }
    }
}

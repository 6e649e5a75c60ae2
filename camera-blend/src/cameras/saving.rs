//! What cameras remember, and the view to start from, in a save game.

use camera_core::Shot;
use camera_core::glam::Vec3;

use super::CamerasStage;
use crate::save::{SavedCamera, SavedView};
use crate::shots::map_points;

/// The saved view, which waits for the first camera that has somebody to film.
#[derive(Clone)]
pub(super) struct Restored {
    pub view: SavedView,
    /// What the camera that had the view remembers.
    pub camera: Option<SavedCamera>,
}

impl Restored {
    /// The view as a shot. If it travelled with its subject, it is brought to where that is now, such as at a checkpoint.
    pub(super) fn shot_for(&self, feet: Option<Vec3>) -> Shot {
        let mut shot = self.view.shot();
        if let Some((then, now)) = self.view.feet.zip(feet).filter(|_| shot.pivot.is_some()) {
            map_points(&mut shot, |point| point + (now - then));
        }
        if shot.is_valid() {
            shot
        } else {
            self.view.shot()
        }
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.view.shift_origin(offset);
        if let Some(camera) = &mut self.camera {
            camera.shift_origin(offset);
        }
    }
}

impl CamerasStage {
    /// What each camera that has ever run remembers. `to_level` is added to every position.
    pub(crate) fn save(&self, to_level: Vec3) -> Vec<SavedCamera> {
        let waiting = self
            .restored
            .as_ref()
            .and_then(|restored| restored.camera.clone());
        let mut cameras: Vec<_> = self.pool.used().map(|instance| instance.save()).collect();
        if let Some(waiting) = waiting {
            cameras.retain(|camera| camera.name != waiting.name);
            cameras.push(waiting);
        }
        for camera in &mut cameras {
            camera.shift_origin(to_level);
        }
        cameras
    }

    /// The view of a save that has been restored, until a camera has started from it.
    pub(crate) fn restored_view(&self) -> Option<SavedView> {
        self.restored.as_ref().map(|restored| restored.view)
    }

    /// Takes a save into a stage that is new. `to_world` is added to every position.
    pub(crate) fn restore(
        &mut self,
        cameras: &[SavedCamera],
        view: Option<SavedView>,
        to_world: Vec3,
    ) {
        for saved in cameras {
            let mut saved = saved.clone();
            saved.shift_origin(to_world);
            if let Some(id) = self.pool.spare(saved.name) {
                self.pool[id].restore(&saved);
            }
        }
        self.restored = view.map(|view| {
            let camera = cameras.iter().find(|camera| camera.name == view.camera);
            let mut restored = Restored {
                view,
                camera: camera.cloned(),
            };
            restored.shift_origin(to_world);
            restored
        });
    }
}

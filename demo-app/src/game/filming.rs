//! All that the game does with its cameras.

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{Frame, Manager, Mode, Override, Rig, Subject, World};

use crate::controls::Controls;

/// The cameras that the player can choose among for getting about.
const ROAMING: [&str; 4] = ["follow", "spring_arm", "stick", "no_clip"];
/// Seconds after the last shot or aim for which the player still counts as fighting.
const COMBAT_LINGERS: f32 = 2.0;

pub struct Filming {
    pub cameras: Manager,
    pub flying: bool,
    pub show_probes: bool,
    /// Frames in which the view jumped, the first and the debug camera's aside.
    pub cuts: u32,
    roaming: usize,
    left_shoulder: bool,
    scoped: bool,
    combat_left: f32,
}

impl Filming {
    pub fn new(rig: Rig) -> Self {
        let cameras = Manager::new(rig);
        Self {
            cameras,
            flying: false,
            show_probes: false,
            cuts: 0,
            roaming: 0,
            left_shoulder: false,
            scoped: false,
            combat_left: 0.0,
        }
    }

    pub fn read_switches(&mut self, controls: &Controls) {
        self.flying ^= controls.toggle_fly;
        self.show_probes ^= controls.toggle_probes;
        self.left_shoulder ^= controls.swap_shoulder;
        self.scoped ^= controls.toggle_scope;
        self.roaming = (self.roaming + usize::from(controls.next_camera)) % ROAMING.len();
    }

    pub fn update(
        &mut self,
        controls: &Controls,
        subjects: &[Subject],
        world: &dyn World,
        dt: f32,
        aspect: f32,
    ) -> Result<()> {
        // Ask for everything that applies, and let priority decide.
        self.cameras.request(ROAMING[self.roaming])?;
        if controls.aim && !self.flying {
            self.cameras.request("aim")?;
        }
        if self.flying {
            self.cameras.request("fly")?;
        }

        let sprinting = controls.sprint && controls.walk.length() > 0.5 && !self.flying;
        self.hold("sprint", sprinting, Override::new("follow", "zoom", 0.85).with_ease(0.5, 0.5));
        self.hold("scope", self.scoped, Override::new("aim", "zoom", 2.5).with_ease(0.2, 0.2));
        self.hold("shoulder", self.left_shoulder, Override::new("aim", "left_shoulder", true).with_ease(0.0, 0.0));
        if controls.shake {
            self.cameras.shake("shake", 1.0)?;
        }

        self.combat_left = if controls.aim || controls.shoot { COMBAT_LINGERS } else { self.combat_left - dt };
        let mode = if self.combat_left > 0.0 { Mode::Combat } else { Mode::Traversal };
        let mut look = controls.look;
        look.fly = Vec3::new(controls.walk.x, f32::from(controls.rise) - f32::from(controls.crouch), -controls.walk.y);
        look.fly *= if controls.sprint { 3.0 } else { 1.0 };

        let first = self.cameras.layers().next().is_none();
        self.cameras.show_debug_shapes(self.show_probes);
        self.cameras.update(&Frame::new(dt, subjects).with_look(look).with_mode(mode).with_aspect(aspect), world);
        let cut = self.cameras.gameplay_view().cut || self.cameras.guarded().is_some_and(|guarded| guarded.cut);
        self.cuts += u32::from(cut && !first);
        Ok(())
    }

    fn hold(&mut self, name: &str, on: bool, change: Override) {
        // A rig file may have given the camera a type that lacks the setting, and then the control does nothing.
        if !on || self.cameras.set_override(name, change).is_err() {
            self.cameras.release_override(name);
        }
    }
}

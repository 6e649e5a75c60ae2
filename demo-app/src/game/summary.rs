//! What the program prints as it ends, for scripts to check.

use super::{Game, Player};

impl Game {
    /// A line for each player on how the play ended, and one line of what happened.
    pub fn summary(&self) -> String {
        let mut lines = Vec::new();
        for player in &self.players {
            lines.push(self.player_summary(player));
        }
        lines.push(self.sim.tally.to_string());
        lines.join("\n") + "\n"
    }

    fn player_summary(&self, player: &Player) -> String {
        let [x, y, z] = self.subjects_for(player)[0].feet.to_array();
        let cameras = &player.filming.cameras;
        let yaw = cameras.angles().yaw.to_degrees();
        let camera = cameras.mask().unwrap_or(cameras.active());
        let cuts = player.filming.cuts;
        let names: Vec<_> = player
            .filming
            .seen
            .iter()
            .map(ToString::to_string)
            .collect();
        let seen = names.join(",").replace(' ', "_");
        format!("x={x:.2} y={y:.2} z={z:.2} yaw={yaw:.1} camera={camera} cuts={cuts} seen={seen}")
    }
}

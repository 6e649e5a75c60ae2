//! The default screenplay's states.

use super::state::State;

pub(super) fn states() -> [State; 11] {
    let exploring = |name| State::new(name).within("exploration");
    let talking = |name| State::new(name).within("conversation");
    [
        State::new("film")
            .on("explore", "exploration")
            .on("speak", "conversation")
            .on("gun_fight", "gun_fight")
            .on("close_fight", "close_fight"),
        State::new("exploration")
            .within("film")
            .on("scene", "arrive")
            .on("still", "arrive"),
        exploring("arrive")
            .with_shots(["establishing", "track", "point_of_view"])
            .on("moving", "alongside"),
        exploring("alongside")
            .with_shots(["track", "point_of_view"])
            .after(4.0, "behind"),
        exploring("behind")
            .with_shots(["point_of_view", "track"])
            .on("obstructed", "alongside"),
        State::new("conversation")
            .within("film")
            .on("scene", "gather")
            .on("company", "gather")
            .on("emphasis", "close"),
        talking("gather")
            .with_shots(["establishing", "over_shoulder", "close_shot"])
            .after(2.5, "exchange"),
        talking("exchange")
            .with_shots(["over_shoulder", "close_shot", "establishing"])
            .after(8.0, "close"),
        talking("close")
            .with_shots(["close_shot", "over_shoulder", "establishing"])
            .after(6.0, "exchange"),
        State::new("gun_fight")
            .within("film")
            .with_shots(["gun_fight"])
            .without_cuts(),
        State::new("close_fight")
            .within("film")
            .with_shots(["close_fight"])
            .without_cuts(),
    ]
}

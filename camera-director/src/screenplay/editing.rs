//! The settings of the rules of editing. The director applies them.

camera_core::settings! {
    pub(crate) struct Editing {
        /// No cut comes sooner than this after the last. A change that can't wait is made by moving.
        least_shot: f32 = 1.5, Seconds, 0.0..=60.0;
        /// A cut turns the view by this much, unless it changes the subject's size or the number of actors.
        least_angle: f32 = 30.0, Degrees, 0.0..=120.0;
        /// How many times larger or smaller the subject must get to count as another size.
        least_size_change: f32 = 1.5, Factor, 1.0..=10.0;
        /// How long a line is taken to last when the game doesn't say.
        usual_line: f32 = 2.0, Seconds, 0.0..=600.0;
        /// How long the director lets an actor act before it changes shot.
        reaction_time: f32 = 0.2, Seconds, 0.0..=5.0;
        /// How far an actor who sets off goes in one shot, before the movement is finished in another.
        break_distance: f32 = 1.5, Metres, 0.0..=50.0;
        /// How long an actor stands before the cue `still`.
        idle_time: f32 = 5.0, Seconds, 0.0..=600.0;
        /// How long a move from one shot to another takes. A turn that can't wait takes half of this.
        move_time: f32 = 0.9, Seconds, 0.1..=10.0;
        /// How far ahead it looks for what will hide the subject.
        foresight: f32 = 0.5, Seconds, 0.0..=3.0;
        /// Anyone this near the subject is part of the scene.
        company: f32 = 6.0, Metres, 0.0..=100.0;
        /// For a subject who is alone, it first tries the level's placed cameras that are this near; 0 for never.
        placed_range: f32 = 0.0, Metres, 0.0..=1000.0;
        /// How many times larger a shot of one actor shows the speaker, from the cue `emphasis` until the next line.
        emphasis_size: f32 = 1.7, Factor, 1.0..=4.0;
    }
}

//! A sequence's timeline. Shots are blocks on two lanes in turn, and a blend is where two overlap:
//!
//! ```text
//! [ wide                 //|           [ game
//!                      [ // close    //|
//! ```
//!
//! A shot's block goes on for as long as the next takes to blend in, since its camera runs until then.

use camera_kit::{Blend, Name, Rig, Sequence};
use egui::{
    Align2, Color32, CursorIcon, FontId, Id, Painter, Rangef, Rect, Response, Sense, Shape,
    StrokeKind, Ui, pos2, vec2,
};

use super::choices::whole_name;
use crate::audition::{Audition, Script, shot_starts};
use crate::desk::Desk;
use crate::edits::Kind;
use crate::pointer::{Drag, before_press};
use crate::style::{ACTIVE, SELECTED};
use crate::widgets::{rounded_to, short};

const SHOT: Color32 = Color32::from_rgb(40, 90, 130);
const GAME: Color32 = Color32::from_gray(60);
/// In points.
const RULER_HEIGHT: f32 = 20.0;
const GRAB_WIDTH: f32 = 10.0;
/// The least points between the ruler's numbers.
const LEAST_MARK_SPACING: f32 = 44.0;
/// The timeline is this much longer than the sequence, which leaves room to drag its end out.
const SPAN_RATIO: f32 = 1.25;
/// Seconds. Dragged times are multiples of this, and no shot is dragged shorter.
const TIME_STEP: f32 = 0.05;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, name: &str) {
    let Ok(sequence) = desk.rig().sequence(name).cloned() else {
        return;
    };
    let script = Script::Sequence(name.into());
    let starts = shot_starts(&sequence);
    let length = starts[sequence.shots.len()];
    ui.horizontal(|ui| transport(ui, desk, &script, length));

    let (area, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
    let blend_out = blend_out_time(&sequence, desk);
    let timeline = Timeline {
        id: area.id.with(name),
        rect: area.rect,
        span: before_press(ui, area.id, ((length + blend_out) * SPAN_RATIO).max(1.0)),
        painter,
        starts,
        blend_out,
    };
    timeline
        .painter
        .rect_filled(area.rect, 3.0, ui.visuals().extreme_bg_color);

    if let Some(time) = timeline.ruler(ui) {
        let audition = desk
            .work
            .audition
            .take()
            .filter(|audition| audition.script == script);
        let audition = desk
            .work
            .audition
            .insert(audition.unwrap_or(Audition::playing(script.clone())));
        audition.is_playing = false;
        audition.time = time;
    }
    let mut shot = desk.work.selection.shot;
    let edited = timeline.blocks(ui, desk.rig(), &sequence, &mut shot);
    desk.work.selection.shot = shot;
    if let Some(edited) = edited.filter(|_| !Kind::Sequence.is_from_level(desk.rig(), name)) {
        desk.put_sequence(name, edited);
    }
    if let Some(audition) = desk
        .work
        .audition
        .as_ref()
        .filter(|audition| audition.script == script)
    {
        timeline.painter.vline(
            timeline.x_of(audition.time),
            area.rect.y_range(),
            (2.0, Color32::WHITE),
        );
    }
}

fn transport(ui: &mut Ui, desk: &mut Desk, script: &Script, length: f32) {
    let audition = &mut desk.work.audition;
    audition.take_if(|audition| audition.script != *script);
    let Some(shown) = audition else {
        if ui.button("Play").clicked() {
            *audition = Some(Audition::playing(script.clone()));
        }
        ui.weak(format!("{} s. Drag on the ruler to scrub.", short(length)));
        return;
    };
    if ui
        .button(if shown.is_playing { "Pause" } else { "Play" })
        .clicked()
    {
        shown.is_playing = !shown.is_playing;
    }
    let status = format!("{:.2} of {} s. The game waits.", shown.time, short(length));
    if ui.button("Back to the game").clicked() {
        *audition = None;
    }
    ui.weak(status);
}

/// In seconds. Without one of its own, it is the rule's to the camera that is on top now.
fn blend_out_time(sequence: &Sequence, desk: &Desk) -> f32 {
    let last_camera = sequence
        .shots
        .last()
        .map_or(Name::new(""), |(request, _)| request.camera);
    let by_rule = || desk.rig().blend(last_camera, desk.cameras.active());
    sequence.blend_out.unwrap_or_else(by_rule).time
}

struct Timeline {
    id: Id,
    painter: Painter,
    rect: Rect,
    /// The seconds that it shows.
    span: f32,
    /// When each shot starts, and then the game.
    starts: Vec<f32>,
    blend_out: f32,
}

impl Timeline {
    fn x_of(&self, time: f32) -> f32 {
        self.rect.left() + GRAB_WIDTH + time / self.span * self.rect.width()
    }

    fn time_at(&self, x: f32) -> f32 {
        (x - self.rect.left() - GRAB_WIDTH) / self.rect.width() * self.span
    }

    /// Returns the time that the pointer is on, while it is pressed there.
    fn ruler(&self, ui: &Ui) -> Option<f32> {
        let ruler = self.rect.with_max_y(self.rect.top() + RULER_HEIGHT);
        self.painter
            .rect_filled(ruler, 3.0, ui.visuals().faint_bg_color);
        let least_step = LEAST_MARK_SPACING / self.rect.width() * self.span;
        let decade = 10f32.powf(least_step.log10().floor());
        let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * decade);
        let step = steps
            .into_iter()
            .find(|step| *step >= least_step)
            .unwrap_or(10.0 * decade);
        for mark in 0..=(self.span / step) as usize {
            let time = mark as f32 * step;
            let colour = ui.visuals().text_color();
            let x = self.x_of(time);
            self.painter
                .vline(x, ruler.y_range(), (1.0, colour.gamma_multiply(0.5)));
            let text = format!("{} s", short(time));
            let font = FontId::proportional(11.0);
            self.painter.text(
                pos2(x + 3.0, ruler.center().y),
                Align2::LEFT_CENTER,
                text,
                font,
                colour,
            );
        }
        let handle = ui.interact(ruler, self.id.with("ruler"), Sense::click_and_drag());
        Some(
            self.time_at(handle.interact_pointer_pos()?.x)
                .clamp(0.0, self.span),
        )
    }

    /// The lane of a shot's block. The game has the lane before the first, and after the last.
    fn lane(&self, index: usize) -> Rangef {
        let height = (self.rect.height() - RULER_HEIGHT) / 2.0;
        let top = self.rect.top() + RULER_HEIGHT + height * (index % 2) as f32;
        Rangef::new(top, top + height).shrink(2.0)
    }

    /// The seconds of the blend into a shot, or after the last, into the game.
    fn blend_time(&self, sequence: &Sequence, index: usize) -> f32 {
        match sequence.shots.get(index) {
            Some((request, _)) => request.blend.map_or(0.0, |blend| blend.time),
            None => self.blend_out,
        }
    }

    /// Returns the sequence if it was changed.
    fn blocks(
        &self,
        ui: &Ui,
        rig: &Rig,
        sequence: &Sequence,
        selected: &mut usize,
    ) -> Option<Sequence> {
        let count = sequence.shots.len();
        let mut edited = None;
        let opening = self.blend_time(sequence, 0);
        if opening > 0.0 {
            self.block(Rangef::new(0.0, opening), 1, "game", GAME);
        }
        self.block(
            Rangef::new(self.starts[count], self.span),
            count,
            "game",
            GAME,
        );
        for (index, (request, _)) in sequence.shots.iter().enumerate() {
            let end = self.starts[index + 1] + self.blend_time(sequence, index + 1);
            let block = self.block(
                Rangef::new(self.starts[index], end),
                index,
                &whole_name(rig, request.camera),
                SHOT,
            );
            if index == *selected {
                self.painter
                    .rect_stroke(block, 3.0, (1.5, SELECTED), StrokeKind::Inside);
            }
            let handle = ui.interact(
                block,
                self.id.with(("shot", index)),
                Sense::click_and_drag(),
            );
            if handle.is_pointer_button_down_on() || handle.clicked() {
                *selected = index;
            }
            edited = edited.or(self.reorder(&handle, sequence, index, selected));
        }

        let before = before_press(ui, self.id, (sequence.clone(), self.blend_out));
        for index in 0..=count {
            edited = edited.or(self.edit_start(ui, &before.0, index));
            edited = edited.or(self.edit_blend(ui, sequence, &before, index));
        }
        edited
    }

    fn block(&self, times: Rangef, index: usize, name: &str, colour: Color32) -> Rect {
        let block = Rect::from_x_y_ranges(
            self.x_of(times.min)..=self.x_of(times.max),
            self.lane(index),
        );
        self.painter.rect_filled(block, 3.0, colour);
        let font = FontId::proportional(12.0);
        let within = self.painter.with_clip_rect(block);
        within.text(
            block.left_center() + vec2(GRAB_WIDTH, 0.0),
            Align2::LEFT_CENTER,
            name,
            font,
            Color32::WHITE,
        );
        block
    }

    /// Moves a shot to where its block is dropped.
    fn reorder(
        &self,
        block: &Response,
        sequence: &Sequence,
        index: usize,
        selected: &mut usize,
    ) -> Option<Sequence> {
        let time = self.time_at(Drag::of(block)?.to.x);
        let later_starts = &self.starts[1..sequence.shots.len()];
        let place = later_starts.partition_point(|start| *start < time);
        if place == index {
            return None;
        }
        if !block.drag_stopped() {
            let edge = self.starts[if place > index { place + 1 } else { place }];
            self.painter
                .vline(self.x_of(edge), self.rect.y_range(), (3.0, SELECTED));
            return None;
        }
        let mut edited = sequence.clone();
        let shot = edited.shots.remove(index);
        edited.shots.insert(place, shot);
        *selected = place;
        Some(edited)
    }

    /// The left edge of a block sets how long the shot before it lasts.
    fn edit_start(&self, ui: &Ui, before: &Sequence, index: usize) -> Option<Sequence> {
        let previous = index.checked_sub(1)?;
        let doc = "Drag for the length of the shot before";
        let moved = self.edge(
            ui,
            ("start", index),
            self.starts[index],
            index,
            Color32::WHITE,
            doc,
        )?;
        let mut edited = before.clone();
        let (_, seconds) = edited.shots.get_mut(previous)?;
        *seconds = stepped(*seconds + moved).max(TIME_STEP);
        Some(edited)
    }

    /// The right edge of the block before sets how long the blend takes.
    fn edit_blend(
        &self,
        ui: &Ui,
        sequence: &Sequence,
        before: &(Sequence, f32),
        index: usize,
    ) -> Option<Sequence> {
        let start = self.starts[index];
        let end = start + self.blend_time(sequence, index);
        let outgoing = index + 1;
        if end > start {
            // The outgoing camera's weight, as it falls.
            let lane = self.lane(outgoing);
            let [left, right] = [start, end].map(|time| self.x_of(time));
            let fade = vec![
                pos2(left, lane.min),
                pos2(right, lane.min),
                pos2(right, lane.max),
            ];
            self.painter.add(Shape::convex_polygon(
                fade,
                ACTIVE.gamma_multiply(0.45),
                (0.0, ACTIVE),
            ));
        }
        let moved = self.edge(
            ui,
            ("blend", index),
            end,
            outgoing,
            ACTIVE,
            "Drag to overlap, which blends",
        )?;

        let (mut edited, blend_out) = before.clone();
        let (blend, time) = match edited.shots.get_mut(index) {
            Some((request, _)) => {
                let time = request.blend.map_or(0.0, |blend| blend.time);
                (&mut request.blend, time)
            }
            None => (&mut edited.blend_out, blend_out),
        };
        blend.get_or_insert(Blend::CUT).time = stepped(time + moved).max(0.0);
        Some(edited)
    }

    /// A handle on a block's edge. Returns the seconds by which it has been dragged.
    fn edge(
        &self,
        ui: &Ui,
        id: (&str, usize),
        time: f32,
        lane: usize,
        colour: Color32,
        doc: &str,
    ) -> Option<f32> {
        let x = self.x_of(time);
        let area =
            Rect::from_x_y_ranges(Rangef::point(x).expand(GRAB_WIDTH / 2.0), self.lane(lane));
        let handle = ui.interact(area, self.id.with(id), Sense::drag());
        let handle = handle
            .on_hover_cursor(CursorIcon::ResizeHorizontal)
            .on_hover_text(doc);
        let width = if handle.hovered() { 5.0 } else { 3.0 };
        self.painter.vline(x, area.y_range(), (width, colour));
        let drag = Drag::of(&handle)?;
        Some(self.time_at(drag.to.x) - self.time_at(drag.from.x))
    }
}

fn stepped(seconds: f32) -> f32 {
    rounded_to((seconds / TIME_STEP).round() * TIME_STEP, TIME_STEP)
}

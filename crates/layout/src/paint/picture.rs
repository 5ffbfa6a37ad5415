//! The picture in a replaced element.

use crms_graphics::Command;
use crms_style::{Length, ObjectFit, Visibility};

use super::shape::RoundedRect;
use super::{Commands, with_clip};
use crate::fragment::{Area, BoxFragment};
use crate::sizing::Natural;
use crate::tree::Replaced;

/// Fits a picture into its content box (CSS Images 3, section 4.5).
pub fn paint<'c, 'a: 'c>(
    replaced: &Replaced<'a>,
    fragment: &BoxFragment<'a>,
    area: Area,
    is_repeat: bool,
    commands: &mut Commands<'c>,
) {
    let (style, edges) = (fragment.source.style, fragment.border + fragment.padding);
    let Some(picture) = replaced.picture.filter(|_| style.visibility == Visibility::Visible) else { return };
    let (content, natural) = (area.inset(edges), Natural::of(picture));
    let size = (content.width, content.height);
    let (width, height) = match style.object_fit {
        ObjectFit::Fill => size,
        ObjectFit::Contain => natural.fitted(size, false),
        ObjectFit::Cover => natural.fitted(size, true),
        ObjectFit::None => natural.size([None, None], size),
        ObjectFit::ScaleDown => natural.size([None, None], size).min(natural.fitted(size, false)),
    };
    let x = content.x + style.object_position.x.resolve(content.width - width);
    let y = content.y + style.object_position.y.resolve(content.height - height);
    let shown = Area { x, y, width, height };
    if width <= Length::ZERO || height <= Length::ZERO {
        return;
    }
    let command = Command::Picture {
        picture: picture.clone(),
        rect: shown.to_rect(),
        mark: replaced.mark.filter(|_| !is_repeat),
    };
    let shape = RoundedRect::border_edge(fragment, area).inset(edges);
    if shape.is_sharp() && shown == content {
        commands.push(command);
    } else {
        with_clip(commands, shape.path(), |commands| commands.push(command));
    }
}

//! The form that locks a node, and a node before and after the locks.

use ratatui::style::Stylize;

use super::browser::Browser;
use super::{mixes, panes};
use crate::cards::HandClass;
use crate::report::{locks, percent};
use crate::solver::{Next, Node};
use crate::study::solution::branch_name;
use crate::text::joined;
use crate::tui::canvas::{Canvas, FILL, length};
use crate::tui::form::{AnyField, Field, Fields, Form};
use crate::tui::widgets::cursor::Targets;
use crate::tui::widgets::grid::SIDE;

const HANDS: &str = "A frequency: 60%. Kinds: top pair+,flush draw. Hands: 22-55,A5s:0.5. Or rest.";

pub struct LockFields {
    pub line: String,
    /// Each action's word, and who takes it.
    words: Vec<String>,
    hands: Vec<Field<Option<String>>>,
}

impl Fields for LockFields {
    fn all(&mut self) -> Vec<&mut dyn AnyField> {
        self.hands.all()
    }
}

impl LockFields {
    /// As the solver reads it. Here a bare percentage is a frequency.
    pub fn strategy(&self) -> String {
        let part = |(word, field): (&String, &Field<Option<String>>)| {
            let hands = field.value().ok()??;
            let frequency = hands
                .strip_suffix('%')
                .filter(|it| it.parse::<f64>().is_ok());
            let overall = frequency.map_or("", |_| " overall");
            Some(format!("{word}={hands}{overall}"))
        };
        // The strongest action has the first pick of the kinds of hand.
        let actions = self.words.iter().zip(&self.hands).rev();
        joined(actions.filter_map(part), "; ")
    }
}

/// The form for the node on show, if somebody has a choice there.
pub fn form(browser: &Browser) -> Option<Form<LockFields>> {
    let node = &browser.node;
    let (Next::Action(side), 2..) = (node.next, node.actions.len()) else {
        return None;
    };
    let hands = node.actions.iter().map(|branch| {
        let name = branch_name(branch, browser.decimals);
        let label = format!("{name} ({})", percent(branch.frequency));
        Field::optional(label, HANDS, "as solved").or_text(&["rest", "0%", "50%", "top pair+"])
    });
    let fields = LockFields {
        line: node.line.join(" "),
        words: node.actions.iter().map(|it| it.word.clone()).collect(),
        hands: hands.collect(),
    };
    let introduction = format!(
        "Type how {} plays here. For a frequency, the hands that lose least change their play. \
         The solver then finds the best answer.",
        browser.names[side.index()]
    );
    Some(Form::new("Lock this node", &introduction, fields).labelled("lock", "cancel"))
}

/// The hands of the player on show in two grids, above the figures.
pub fn compare(canvas: Canvas, browser: &Browser, before: &Node) -> Targets<HandClass> {
    let (theme, after) = (canvas.theme, &browser.node);
    let rows = SIDE * ((canvas.height() - 5) / SIDE).clamp(1, 2);
    let [grids, figures] = canvas.rows([length(rows + 1), FILL]);
    let mut targets = Targets::default();
    let nodes = [("Before", before), ("After", after)];
    for (half, (name, node)) in grids.tiles(2, 1).into_iter().zip(nodes) {
        half.centre(name.bold());
        targets.extend(panes::hands_grid(half.below(1), browser, node), |hand| hand);
    }
    let mut table = locks::table([before, after], &browser.names, browser.decimals);
    let actions = &mut table.columns[1..][..after.actions.len()];
    for (at, column) in actions.iter_mut().enumerate() {
        column.heading.style = mixes::style(theme, after, at);
    }
    figures.indent(1).table(&table);
    targets
}

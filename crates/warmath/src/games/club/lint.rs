//! Finds keys that are legal, and do nothing in this battle.

use std::collections::HashSet;

use super::Club;
use super::attackers::Attacker;
use crate::input::diagnostic::Findings;
use crate::input::document::{Entry, Node, Value, families, to_json};
use crate::text::{closest, fold};

/// `built_in` are the game's own rules. A key that only repeats them, as an exported scenario does, is let be.
pub(crate) fn lint(club: &Club, root: &Node, built_in: &Node, findings: &mut Findings) {
    // A file with no attackers is a library for others to use.
    if !club.has_attackers() {
        return;
    }
    let mut warn = |path: &[&str], reason: &str, help: &str| {
        let usual = entry(built_in, path).map(|usual| to_json(&usual.node));
        let is_own = |own: &&Entry| !own.place.source.built_in && Some(to_json(&own.node)) != usual;
        if let Some(own) = entry(root, path).filter(is_own) {
            findings.add(own.place.warning(format!("`{}` does nothing: {reason}", path.join(".")), help));
        }
    };
    let classes = families(root, "classes", "class", &mut Findings::default());
    let (left_out, classes): (Vec<_>, Vec<_>) =
        classes.into_iter().partition(|class| matches!(class.merged.value, Value::Null));

    for key in ["health", "recovery"] {
        let figure = |attacker: &Attacker| if key == "health" { attacker.health } else { attacker.recovery };
        let plain = root.get("attacker").and_then(|table| table.whole(key));
        if !club.attackers.iter().any(|attacker| Some(figure(attacker).into()) == plain) {
            let help = "it is for lines that hold only a class; change the attackers' lines instead";
            warn(&["attacker", key], &format!("every attacker has a {key} of his own"), help);
        }
        if classes.iter().all(|class| class.merged.get(key).is_some()) {
            let help = format!("set `classes.NAME.{key}` instead");
            warn(&["defender", key], &format!("every class has a {key} of its own"), &help);
        }
    }
    if club.defenders_a_class == 1 && club.swap_below > 0 {
        let help = "lower `attackers_per_defender`, so that there is a bench to swap with";
        warn(&["swap_below"], "each class has only one defender", help);
    }

    let held = classes.iter().flat_map(|class| class.merged.list("weapons")).filter_map(Node::as_text);
    let bases = root.section("weapons").filter_map(|weapon| weapon.node.text("base"));
    let used: HashSet<String> = held.chain(bases).map(fold).collect();
    for weapon in root.section("weapons").filter(|weapon| !used.contains(&fold(&weapon.key))) {
        warn(&["weapons", &weapon.key], "no class holds this weapon", "list it in the `weapons` of a class");
    }
    for name in left_out.iter().map(|class| class.own().key.as_str()) {
        // Layers are merged by now, so a stranger's name may be that of a class from a rules file.
        let meant = closest(name, club.classes.values().map(|class| &*class.name));
        if let Some(meant) = meant.filter(|_| entry(built_in, &["classes", name]).is_none()) {
            warn(
                &["classes", name],
                "there is no such class to leave out",
                &format!("did you mean `{meant}`?"),
            );
        }
    }
}

fn entry<'a>(root: &'a Node, path: &[&str]) -> Option<&'a Entry> {
    let (last, tables) = path.split_last()?;
    tables.iter().try_fold(root, |node, key| node.get(key))?.entry(last)
}

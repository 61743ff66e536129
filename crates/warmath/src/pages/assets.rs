//! The styles and scripts that pages carry inside them.

pub(super) const STYLE: &str = concat!(
    include_str!("style/page.css"),
    include_str!("style/chart.css"),
    include_str!("style/heat.css"),
    include_str!("style/print.css")
);
pub(super) const PLAYER_STYLE: &str = include_str!("style/player.css");

/// Each comes after those that it imports.
const PAGE_MODULES: &[&str] = &[
    include_str!("script/basics.js"),
    include_str!("script/packing.js"),
    include_str!("script/theme.js"),
    include_str!("script/tables.js"),
    include_str!("script/heat.js"),
    include_str!("script/page.js"),
];
const PLAYER_MODULES: &[&str] = &[
    include_str!("script/record.js"),
    include_str!("script/board.js"),
    include_str!("script/playhead.js"),
    include_str!("script/artwork.js"),
    include_str!("script/casting.js"),
    include_str!("script/brush.js"),
    include_str!("script/effects.js"),
    include_str!("script/badges.js"),
    include_str!("script/lineup.js"),
    include_str!("script/backdrop.js"),
    include_str!("script/tray.js"),
    include_str!("script/stage.js"),
    include_str!("script/scene-lines.js"),
    include_str!("script/scene-board.js"),
    include_str!("script/scene-volley.js"),
    include_str!("script/scene-melee.js"),
    include_str!("script/scene-club.js"),
    include_str!("script/camera.js"),
    include_str!("script/scene-world.js"),
    include_str!("script/terrain.js"),
    include_str!("script/scene-map.js"),
    include_str!("script/log.js"),
    include_str!("script/inspector.js"),
    include_str!("script/panels.js"),
    include_str!("script/player.js"),
    include_str!("script/controls.js"),
    include_str!("script/mount.js"),
    include_str!("script/main.js"),
];

pub(super) fn script(has_player: bool) -> String {
    join(&[PAGE_MODULES, if has_player { PLAYER_MODULES } else { &[] }].concat())
}

/// Makes one module of several, which spares the build a bundler. No two may define the same name.
fn join(modules: &[&str]) -> String {
    let (mut joined, mut is_importing) = (String::new(), false);
    for line in modules.iter().flat_map(|module| module.lines()) {
        is_importing |= line.starts_with("import ");
        if !is_importing {
            joined.extend([line.strip_prefix("export ").unwrap_or(line).trim_start(), "\n"]);
        }
        is_importing &= !line.ends_with(';');
    }
    joined
}

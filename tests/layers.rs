//! The order of the modules, and that no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path below the crate.
type Module = Vec<String>;

/// The modules in the order of the table in `docs/architecture.md`.
fn documented_order() -> Vec<&'static str> {
    let page = include_str!("../docs/architecture.md");
    let (_, table) = page.split_once("| Module in `src` |").unwrap();
    let rows = table.lines().skip(2).take_while(|row| row.starts_with('|'));
    rows.map(|row| row.split('`').nth(1).unwrap()).collect()
}

/// Each file's words and signs, without its comments and its unit tests.
fn sources() -> BTreeMap<Module, Vec<String>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut sources = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let parts = path.strip_prefix(&root).unwrap().with_extension("");
        let parts = parts.iter().map(|part| part.to_str().unwrap().to_owned());
        let module: Module = parts.filter(|part| part != "mod").collect();
        let is_outside = |part: &String| ["lib", "tests"].contains(&&part[..]);
        let is_source = path.extension().is_some_and(|it| it == "rs");
        if is_source && module != ["main"] && !module.iter().any(is_outside) {
            sources.insert(module, tokens(&fs::read_to_string(path).unwrap()));
        }
    }
    sources
}

fn tokens(source: &str) -> Vec<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = code.lines().map(|line| line.split("//").next().unwrap());
    let chars: Vec<char> = lines.flat_map(|line| line.chars().chain([' '])).collect();
    let is_word = |c: &char| c.is_alphanumeric() || *c == '_';
    let runs = chars.chunk_by(|a, b| is_word(a) && is_word(b) || (*a, *b) == (':', ':'));
    let runs = runs.filter(|run| !run[0].is_whitespace());
    runs.map(String::from_iter).collect()
}

/// Reads a path, or a tree of them in braces, from the front of `rest`.
fn read_paths(rest: &mut &[String], mut path: Module, found: &mut Vec<Module>) {
    while let Some(token) = rest.split_off_first() {
        if token == "{" {
            while rest[0] != "}" {
                read_paths(rest, path.clone(), found);
                let end = rest.iter().position(|token| token == "," || token == "}");
                *rest = &rest[end.unwrap()..];
                *rest = &rest[usize::from(rest[0] == ",")..];
            }
            *rest = &rest[1..];
            return;
        }
        match &token[..] {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            _ => path.push(token.clone()),
        }
        if rest.first().is_none_or(|next| next != "::") {
            return found.push(path);
        }
        *rest = &rest[1..];
    }
}

/// The paths in the crate that `module` names, of those that follow a token which `is_wanted`.
fn paths(
    module: &Module,
    sources: &BTreeMap<Module, Vec<String>>,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Module> {
    let (tokens, mut found) = (&sources[module], Vec::new());
    for (at, three) in tokens.windows(3).enumerate() {
        let is_child = || sources.contains_key(&[module, &three[1..2]].concat());
        let is_start = || ["crate", "super", "self"].contains(&&three[1][..]) || is_child();
        if three[2] == "::" && is_wanted(&three[0]) && is_start() {
            read_paths(&mut &tokens[at + 1..], module.clone(), &mut found);
        }
    }
    found
}

/// The files that each file takes something from. A re-export leads on to the file that has the item.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let sources = sources();
    let paths_after = |is_wanted: fn(&str) -> bool| -> BTreeMap<_, _> {
        (sources.keys())
            .map(|module| (module.clone(), paths(module, &sources, is_wanted)))
            .collect()
    };
    let named = paths_after(|token| !["::", "in", "."].contains(&token));
    let used = paths_after(|token| token == "use");
    let home = |path: &Module| {
        let mut path = path.clone();
        for _ in 0..sources.len() {
            let depth = (0..=path.len()).rfind(|&len| used.contains_key(&path[..len]))?;
            let mut others = used[&path[..depth]].iter();
            match others.find(|other| other.last() == path.get(depth) && **other != path) {
                Some(other) => path = other.clone(),
                None => return Some(path[..depth].to_vec()),
            }
        }
        panic!("the re-exports of {path:?} have no end");
    };
    let homes = |(module, paths): (&Module, &Vec<Module>)| {
        let others = paths.iter().filter_map(home).filter(|home| home != module);
        (module.clone(), others.collect())
    };
    named.iter().map(homes).collect()
}

/// Whether a chain of imports leads from one file to another.
fn leads(imports: &BTreeMap<Module, BTreeSet<Module>>, from: &Module, to: &Module) -> bool {
    let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
    while let Some(module) = next.pop() {
        next.extend(imports[module].iter().filter(|other| seen.insert(*other)));
    }
    seen.contains(to)
}

#[test]
fn a_module_uses_only_those_before_it() {
    let (order, imports) = (documented_order(), imports());
    let tops: BTreeSet<_> = imports.keys().map(|module| &module[0][..]).collect();
    assert_eq!(tops, order.iter().copied().collect());
    let place = |module: &Module| order.iter().position(|name| *name == module[0]);
    for (module, used) in &imports {
        for other in used {
            assert!(place(other) <= place(module), "{module:?} uses {other:?}");
        }
    }
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 3 * imports.len());
}

#[test]
fn only_the_command_line_uses_clap() {
    let sources = sources();
    let users = sources
        .iter()
        .filter(|(_, tokens)| tokens.iter().any(|token| token.starts_with("clap")));
    let tops: BTreeSet<_> = users.map(|(module, _)| &module[0][..]).collect();
    assert_eq!(tops, BTreeSet::from(["cli"]));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = imports();
    let mut links = Vec::new();
    for (module, used) in &imports {
        let back = used.iter().filter(|other| leads(&imports, other, module));
        links.extend(back.map(|other| format!("{} uses {}", module.join("::"), other.join("::"))));
    }
    assert!(links.is_empty(), "{links:#?}");
}

#[test]
fn the_architecture_names_only_files_that_exist() {
    let spans = include_str!("../docs/architecture.md").split('`');
    let paths: Vec<_> = spans.filter(|span| span.starts_with("src/")).collect();
    assert!(paths.len() > 10);
    for path in paths {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
        assert!(file.exists(), "{path}");
    }
}

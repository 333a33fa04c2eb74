//! The loader, driven by hand, so that no test waits for a watcher or a clock.

use std::fs;
use std::sync::Arc;

use tempfile::TempDir;

use super::*;
use crate::Limits;
use crate::api::Catalog;
use crate::loader::{Note, Scope};

struct Files {
    home: TempDir,
    directories: Directories,
}

impl Files {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let [boards, dicts] = ["boards", "dicts"].map(|name| home.path().join(name));
        [&boards, &dicts].into_iter().for_each(|path| fs::create_dir(path).unwrap());
        let mut directories = Directories::new(Sources::new(boards, dicts), Limits::DEFAULT);
        directories.loader.limit_memory(None);
        Self { home, directories }
    }

    fn write(&self, name: &str, content: &str) {
        let draft = self.home.path().join("draft");
        fs::write(&draft, content).unwrap();
        fs::rename(draft, self.home.path().join(name)).unwrap();
    }

    fn load(&mut self) -> Catalog {
        self.directories.scan(|_, _| true);
        self.directories.load(Scope::All, Scope::All).unwrap()
    }

    /// Loads until no large file is left.
    fn load_until(&mut self, is_done: impl Fn(&Catalog) -> bool) -> Catalog {
        for _ in 0..6000 {
            if self.directories.loader.has_news() {
                let catalog = self.load();
                assert_eq!(Vec::from_iter(catalog.errors()), [] as [&Note; 0]);
                if is_done(&catalog) {
                    return catalog;
                }
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("the large files never loaded");
    }
}

fn words(catalog: &Catalog, name: &str) -> Option<usize> {
    catalog.dictionaries.get(name).ok().map(|served| served.dictionary.len())
}

fn long_list(words: usize) -> String {
    let letter = |digit: char| char::from(digit as u8 - b'0' + b'a');
    (0..words)
        .flat_map(|number| format!("{number:09}").chars().map(letter).chain(['\n']).collect::<Vec<_>>())
        .collect()
}

#[test]
fn a_small_file_is_served_before_the_large_ones_that_came_with_it() {
    let mut files = Files::new();
    files.write("dicts/large.txt", "cat");
    files.load();
    files.directories.loader.start_serving();
    let cells = String::from_iter((0..12_000).map(|id| format!("- {{id: {id}, to: 0}}\n")));
    files.write("boards/large.yaml", &format!("scoring: hunt\ncells:\n{cells}"));
    files.write("dicts/large.txt", &long_list(110_000));
    files.write("dicts/larger.txt", &long_list(120_000));
    files.write("dicts/small.txt", "dog");
    files.write("boards/small.yaml", "grid: {rows: 1, columns: 2}");

    let first = files.load();
    assert_eq!(["large", "larger", "small"].map(|name| words(&first, name)), [Some(1), None, Some(1)]);
    assert!(
        first.boards.get("small").is_ok()
            && first.boards.get("large").is_err()
            && first.errors().count() == 0
    );
    let last =
        files.load_until(|catalog| words(catalog, "larger").is_some() && catalog.boards.get("large").is_ok());
    assert_eq!(["large", "larger"].map(|name| words(&last, name)), [Some(110_000), Some(120_000)]);
    assert!(Arc::ptr_eq(
        &last.boards.get("large").unwrap().rules().points,
        &last.boards.get("hunt").unwrap().rules().points
    ));
    files.load();
    assert!(!files.directories.loader.has_news());
}

#[test]
fn a_file_that_would_not_fit_is_an_error_and_the_last_good_one_stays() {
    let mut files = Files::new();
    files.directories.loader.limit_memory(Some(2 << 20));
    files.write("dicts/mine.txt", "cat");
    files.write("boards/mine.yaml", "grid: {rows: 1, columns: 2}");
    files.load();
    let long_words =
        String::from_iter(long_list(2000).lines().map(|word| format!("{word}{}\n", "z".repeat(100))));
    // Too many words, too large a trie, and too large a file.
    for list in [long_list(50_000), long_words, " ".repeat(1 << 20)] {
        files.write("dicts/mine.txt", &list);
        files.write("boards/mine.yaml", &format!("cells: [{}]", "{id: a}, ".repeat(10_000)));
        let catalog = files.load();
        assert_eq!((words(&catalog, "mine"), catalog.boards.get("mine").unwrap().cell_count()), (Some(1), 2));
        let refusals = catalog.errors().filter(|error| error.message.contains("container's memory limit"));
        assert_eq!(refusals.count(), 2, "{:?}", Vec::from_iter(catalog.errors()));
    }
    files.write("dicts/mine.txt", &long_list(5000));
    assert_eq!(words(&files.load(), "mine"), Some(5000));
}

#[cfg(unix)]
#[test]
fn a_directory_or_a_pipe_with_a_files_name_is_a_file_that_failed() {
    let mut files = Files::new();
    files.write("dicts/mine.txt", "cat\ndog");
    files.write("dicts/mine.yaml", "exclude: rude");
    files.write("dicts/rude.txt", "dog");
    files.load();
    let [settings, rude] = ["dicts/mine.yaml", "dicts/rude.txt"].map(|name| files.home.path().join(name));
    [&settings, &rude].into_iter().for_each(|path| fs::remove_file(path).unwrap());
    fs::create_dir(settings).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(rude).status().unwrap().success());
    let catalog = files.load();
    assert_eq!(words(&catalog, "mine"), Some(1));
    assert_eq!(
        Vec::from_iter(catalog.errors().map(Note::to_string)),
        [
            "mine.yaml: cannot be read: this is a directory, not a file",
            "rude.txt: cannot be read: this is a pipe or a device, not a file"
        ]
    );
}

#[test]
fn only_the_first_few_missing_names_get_suggestions() {
    let mut files = Files::new();
    for number in 0..50 {
        files.write(
            &format!("boards/{number}.yaml"),
            &format!("grid: {{rows: 1, columns: 2}}\ndice: lost{number}"),
        );
    }
    let catalog = files.load();
    let count = |part: &str| catalog.errors().filter(|error| error.message.contains(part)).count();
    assert_eq!((count("no board is named"), count("the nearest are")), (50, 20));
}

#[test]
fn settings_choose_the_block_list() {
    let mut files = Files::new();
    files.write("dicts/rude.txt", "cat");
    for (settings, expected) in [
        ("language: fr", Some("fr-offensive")),
        ("language: it", None),
        ("language: it\noffensive: rude", Some("rude")),
        ("language: it\noffensive: english-slurs", Some("english-slurs")),
    ] {
        files.write("dicts/yawl.yaml", settings);
        assert_eq!(files.load().dictionaries.get("yawl").unwrap().dictionary.offensive(), expected);
    }
    files.write("dicts/yawl.yaml", "offensive: rood");
    let error = files.load().errors().next().unwrap().to_string();
    assert!(error.starts_with("yawl.yaml: line 1, column 12: no dictionary is named \"rood\""), "{error}");
}

#[test]
fn new_counts_reach_the_dictionary_that_takes_its_ranks_from_them() {
    let mut files = Files::new();
    files.write("dicts/mine.txt", "cat\ndog\nemu");
    files.write("dicts/mine.yaml", "ranks_from: counts\nmax_rank: 1");
    for (counts, commonest) in [("the 9\ncat 2\ndog 1", "cat"), ("the 9\ncat 2\ndog 3", "dog")] {
        files.write("dicts/counts.txt", counts);
        assert!(files.load().dictionaries.get("mine").unwrap().dictionary.words().eq([commonest]));
    }
    files.write("dicts/counts.txt", "cat\ndog");
    let error = files.load().errors().next().unwrap().to_string();
    assert!(
        error.starts_with("mine.yaml: line 1, column 13: \"counts\" cannot give ranks: it has no counts"),
        "{error}"
    );
}

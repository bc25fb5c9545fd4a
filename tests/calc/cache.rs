//! The cache of graded hands.

use std::fs;

use crate::run::Scratch;
use crate::sites::{STARS, edited};

#[test]
fn a_review_solves_only_what_the_cache_lacks() {
    let scratch = Scratch::new();
    let review = || {
        let ran = scratch.run("review hands --json --threads 1");
        assert_eq!(ran.status, Some(0), "{}", ran.err);
        let mut files = fs::read_dir(scratch.path("data/grades")).unwrap();
        let file = files.next().unwrap().unwrap().path();
        assert!(files.next().is_none());
        (ran.out, fs::read_to_string(&file).unwrap(), file)
    };
    let fold = &edited(STARS, &[("Hero [Ah Kh]", "Villain3 [8c 3h]")]);
    scratch.write("hands/1.txt", fold);
    // A hand that is alone is looked at more closely, which is another question.
    scratch.write(
        "hands/0.txt",
        edited(fold, &[("#1001", "#1000"), ("8c", "Tc")]),
    );
    let (first, cached, file) = review();
    assert!(cached.contains("frequency"), "{cached}");
    // Whatever is solved is added to the file.
    assert_eq!(review(), (first.clone(), cached.clone(), file.clone()));

    for damaged in [
        &cached[..cached.len() - 9],
        &edited(&cached, &[("value = ", "value = 1")]),
        "\0junk",
    ] {
        fs::write(&file, damaged).unwrap();
        let (out, rebuilt, _) = review();
        assert!(out == first && rebuilt.len() > damaged.len());
        assert_eq!(review().1, rebuilt);
    }
    fs::rename(&file, file.with_file_name("0123.cache")).unwrap();
    assert_eq!(review(), (first, cached.clone(), file));

    scratch.write("hands/2.txt", edited(fold, &[("#1001", "#1002")]));
    assert_eq!(review().1, cached);
    scratch.write(
        "hands/3.txt",
        edited(fold, &[("#1001", "#1003"), ("8c", "9c")]),
    );
    let more = review().1;
    assert!(more.len() > cached.len() && more.starts_with(&cached));
}

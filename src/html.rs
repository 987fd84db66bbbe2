//! Picks elements from a rendered page.

use anyhow::{Result, anyhow, ensure};
use scraper::{Html, Selector};

/// The selector's parser recurses.
const LONGEST_SELECTOR: usize = 500;

/// The elements that match, without those inside another match.
pub fn select(page: &str, selector: &str) -> Result<Vec<String>> {
    ensure!(selector.len() <= LONGEST_SELECTOR, "A selector may have {LONGEST_SELECTOR} bytes at most.");
    let selector = Selector::parse(selector)
        .map_err(|_| anyhow!("\"{selector}\" is no CSS selector. Try one such as \"main h2\" or \"#c12\"."))?;
    let page = Html::parse_document(page);
    let matches: std::collections::HashSet<_> = page.select(&selector).map(|element| element.id()).collect();
    let outermost = page.select(&selector).filter(|each| !each.ancestors().any(|above| matches.contains(&above.id())));
    Ok(outermost.map(|element| element.html()).collect())
}

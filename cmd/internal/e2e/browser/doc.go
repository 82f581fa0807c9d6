// Package browser tests the whole app through its web pages: the guards with
// plain HTTP, and what a person does in headless Chromium.
//
// With no Chromium on PATH those tests are skipped, unless CI is "true".
// DAREN_SCREENSHOTS names a folder in which they leave pictures of the pages.
package browser

//go:build !windows

package main

// systemLocale is empty where the environment alone gives the locale.
func systemLocale() string { return "" }

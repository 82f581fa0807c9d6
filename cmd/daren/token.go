package main

type tokenCommand struct{}

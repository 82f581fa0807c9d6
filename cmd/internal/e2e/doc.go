// Package e2e tests the whole product: the real app, store and SDKs against
// fakes of Feishu, Slack and the model on loopback, and the real binary.
package e2e

"""Thin anywidget classes: they take intents from the page and publish one `state` trait."""

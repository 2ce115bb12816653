"""The learning lab: its flow, its engine job and its widgets."""

"""What the use cases share: checking requests, writing, answering and streaming."""

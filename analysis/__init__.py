"""Census Classroom: checked counts -> experiments -> result tables -> checks -> site and paper packs."""

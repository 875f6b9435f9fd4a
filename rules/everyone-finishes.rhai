fn rest_when_full(face) {
    if this.is_full {
        this.say("finished");
        this.sit_out();
    }
}

fn end_test() {
    if this.players.all(|p| p.is_full) { this.all_win(); }
}

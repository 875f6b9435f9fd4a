fn on_spill(face) {
    if this.setting("spared") { return this.say("spared"); }
    this.say(face.message, #{count: this.put_back(this.basket)});
}

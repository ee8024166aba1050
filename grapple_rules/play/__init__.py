"""Every command is made of these: the scene, the attack roll, initiative and the die box."""

"""The wordings of the power ruleset's news. They claim no more than the rules made happen."""

from bot.rules.terms import Action, Stat

STRONGER = (
    "{name} grows stronger.",
    "{name} grows stronger, though nobody can say by how much.",
    "By all accounts, {name} grows stronger.",
    "Quietly, {name} grows stronger.",
    "{name} grows stronger, and the neighbours have noticed.",
)
GROWTH = {
    Stat.SIZE: ("swells its ranks", "draws new followers", "takes on more hands"),
    Stat.MIGHT: ("adds to its strength of arms", "drills more fighters", "sharpens its weapons"),
    Stat.INFLUENCE: ("wins new friends", "gains a wider hearing", "rises in esteem"),
    Stat.ASSETS: ("fills its coffers", "turns a profit", "adds to its holdings"),
}
BEREFT = (
    "{name} has lost a Leader: {leader}.",
    "{name} has lost {leader}, and must go on without that Leader.",
)

_MASSACRE, _BATTLE = (Action.MASSACRE, Stat.SIZE), (Action.BATTLE, Stat.MIGHT)
_SMEAR, _DESERTION = (Action.PROPAGANDA, Stat.INFLUENCE), (Action.PROPAGANDA, Stat.SIZE)

Wordings = dict[tuple[Action, Stat], tuple[str, ...]]

HITS: Wordings = {
    _MASSACRE: (
        "{attacker} falls on {target}, and the massacre thins its ranks.",
        "{target} counts its dead after a massacre by {attacker}.",
        "{attacker} carries out a massacre among the people of {target}.",
    ),
    _BATTLE: (
        "{attacker} meets {target} in battle, and wins the day.",
        "{target} is beaten in battle by {attacker}, and its forces are the weaker for it.",
        "{attacker} gives battle to {target}, and drives it from the field.",
    ),
    _SMEAR: (
        "Propaganda from {attacker} blackens the name of {target}.",
        "{attacker} spreads propaganda against {target}, and it is believed.",
        "Fewer listen to {target} after a wave of propaganda from {attacker}.",
    ),
    _DESERTION: (
        "Propaganda from {attacker} draws people away from {target}.",
        "Members desert {target}, swayed by the propaganda of {attacker}.",
        "{attacker} aims its propaganda at the ranks of {target}, and they thin.",
    ),
}
_UNHEEDED = (
    "{attacker} spreads propaganda against {target}, but nobody believes it.",
    "{target} shrugs off the propaganda of {attacker}.",
    "Propaganda from {attacker} fails to stick to {target}.",
)
MISSES: Wordings = {
    _MASSACRE: (
        "{attacker} attempts a massacre of {target}, and is driven off.",
        "{target} shields its people from a massacre by {attacker}.",
        "{attacker} comes for the people of {target}, but the massacre is averted.",
    ),
    _BATTLE: (
        "{attacker} gives battle to {target}, and is thrown back.",
        "{target} holds its ground in battle against {attacker}.",
        "{attacker} seeks battle with {target}, and gains nothing by it.",
    ),
    _SMEAR: _UNHEEDED,
    _DESERTION: _UNHEEDED,
}
UNCLAIMED: Wordings = {
    _MASSACRE: (
        "{target} suffers a massacre at the hands of persons unknown.",
        "{target} buries its dead after a massacre by persons unknown.",
    ),
    _BATTLE: (
        "The fighters of {target} are beaten in battle by persons unknown.",
        "{target} loses a battle to persons unknown, who fly no colours.",
    ),
    _SMEAR: (
        "Propaganda by persons unknown blackens the name of {target}.",
        "Persons unknown spread propaganda against {target}, and it is believed.",
    ),
    _DESERTION: (
        "Members desert {target}, swayed by the propaganda of persons unknown.",
        "Propaganda by persons unknown draws people away from {target}.",
    ),
    (Action.ASSASSINATE, Stat.INFLUENCE): (
        "A trusted voice of {target} is assassinated by persons unknown.",
        "Persons unknown assassinate someone who spoke for {target}.",
        "{target} loses a friend in high places, assassinated by persons unknown.",
    ),
    (Action.STEAL, Stat.ASSETS): (
        "{target} is robbed by persons unknown.",
        "Persons unknown steal from the coffers of {target}.",
        "{target} finds its stores plundered by persons unknown.",
    ),
}

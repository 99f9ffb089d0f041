"""The wordings of the power ruleset's news. They claim no more than the rules made happen.

In an overt attack `{name}` is the attacker; everywhere else it is the faction that the line is about.
"""

from bot.rules.terms import Action, Stat

STRONGER = (
    "{name} grew stronger.",
    "{name} grew stronger behind closed doors.",
    "{name} grew stronger, by all accounts.",
    "{name} quietly grew stronger.",
    "{name} grew stronger, and the neighbours noticed.",
    "{name} grew stronger, or so people say.",
    "{name} grew stronger, a little at a time.",
)
GROWTH = {
    Stat.SIZE: ("grew in numbers", "drew new followers", "took on more hands"),
    Stat.MIGHT: ("laid in weapons", "drilled more fighters", "gained in force of arms"),
    Stat.INFLUENCE: ("won new friends", "gained a wider hearing", "rose in esteem"),
    Stat.ASSETS: ("grew richer", "turned a profit", "came into money"),
}
BEREFT = ("{name} lost a Leader: {leader}.", "{name} lost {leader}, and a seat stands empty.")

_MASSACRE, _BATTLE = (Action.MASSACRE, Stat.SIZE), (Action.BATTLE, Stat.MIGHT)
_SMEAR, _DESERTION = (Action.PROPAGANDA, Stat.INFLUENCE), (Action.PROPAGANDA, Stat.SIZE)

Wordings = dict[tuple[Action, Stat], tuple[str, ...]]

HITS: Wordings = {
    _MASSACRE: (
        "{name} fell upon {target}, and it ended in a massacre.",
        "{target} buried the dead of a massacre by {name}.",
        "A massacre by {name} thinned the ranks of {target}.",
    ),
    _BATTLE: (
        "{name} met {target} in battle, and won the day.",
        "{target} lost a battle to {name}, and many fighters with it.",
        "{name} gave battle, and drove {target} from the field.",
    ),
    _SMEAR: (
        "Propaganda from {name} blackened the name of {target}.",
        "{name} spread propaganda against {target}, and people believed it.",
        "Doors closed to {target} after a wave of propaganda from {name}.",
    ),
    _DESERTION: (
        "Propaganda from {name} drew people away from {target}.",
        "Members deserted {target}, swayed by the propaganda of {name}.",
        "{name} aimed propaganda at the ranks of {target}, and they thinned.",
    ),
}
_UNHEEDED = (
    "{name} spread propaganda against {target}, but nobody believed it.",
    "{target} shrugged off the propaganda of {name}.",
    "Propaganda from {name} failed to stick to {target}.",
)
MISSES: Wordings = {
    _MASSACRE: (
        "{name} attempted a massacre of {target}, and failed.",
        "{target} beat off an attempted massacre by {name}.",
        "{name} came for {target}, but the massacre was averted.",
    ),
    _BATTLE: (
        "{name} gave battle to {target}, and fell back empty-handed.",
        "{target} held the line in battle against {name}.",
        "{name} sought battle with {target}, and gained nothing by it.",
    ),
    _SMEAR: _UNHEEDED,
    _DESERTION: _UNHEEDED,
}
UNCLAIMED: Wordings = {
    _MASSACRE: (
        "{name} suffered a massacre at the hands of persons unknown.",
        "{name} buried the dead of a massacre by persons unknown.",
    ),
    _BATTLE: (
        "Persons unknown bested the fighters of {name} in battle.",
        "{name} lost a battle to persons unknown, who flew no colours.",
    ),
    _SMEAR: (
        "Propaganda by persons unknown blackened the name of {name}.",
        "Persons unknown spread propaganda against {name}, and people believed it.",
    ),
    _DESERTION: (
        "Members deserted {name}, swayed by the propaganda of persons unknown.",
        "Propaganda by persons unknown drew people away from {name}.",
    ),
    (Action.ASSASSINATE, Stat.INFLUENCE): (
        "A trusted voice of {name} fell silent, assassinated by persons unknown.",
        "Persons unknown assassinated someone who spoke for {name}.",
        "{name} lost a friend in high places, assassinated by persons unknown.",
    ),
    (Action.STEAL, Stat.ASSETS): (
        "Persons unknown robbed {name}.",
        "Persons unknown stole from the coffers of {name}.",
        "{name} woke to empty strongboxes, the work of persons unknown.",
    ),
}

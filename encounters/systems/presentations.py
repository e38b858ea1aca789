"""Each system's presentation, by the system's key."""

from encounters.core.model.presentation import Presentation
from encounters.systems.dsa.presentation import DsaPresentation
from encounters.systems.dsa.system import Dsa
from encounters.systems.three_d6.presentation import ThreeD6Presentation
from encounters.systems.three_d6.system import ThreeD6

PRESENTATIONS: dict[str, Presentation] = {
    ThreeD6.key: ThreeD6Presentation(),
    Dsa.key: DsaPresentation(),
}

"""These names have moved to `questions`."""

from .questions import detail_of_bet as detail_of_bet
from .questions import require_settled as require_settled
from .questions import unsettled as unsettled
from .questions import why_not as why_not

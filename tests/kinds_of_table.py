"""Small tables with categories, counts and trials."""

from dataclasses import replace

from logitlab.data.source import reselected
from logitlab.experiment import edits

FREQUENCIES = "dose,outcome,count\n1,0,36\n1,1,3\n2,0,25\n2,1,9\n3,0,12\n3,1,21\n4,0,4\n4,1,48\n"
DOSES = "dose,trials,deaths\n1,30,2\n2,25,5\n3,30,14\n4,20,14\n5,40,35\n6,12,12\n"


def choose(user, **changes):
    source = user.experiment.source
    user.session.apply(edits.load(reselected(source, replace(source.selection, **changes))))
    user.settle()

from ..charts.drawing import Chart as Chart
from ..charts.drawing import chart_format as chart_format
from ..charts.drawing import load_matplotlib as load_matplotlib

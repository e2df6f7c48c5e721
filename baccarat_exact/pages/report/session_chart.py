from ..charts.session import session_chart as session_chart

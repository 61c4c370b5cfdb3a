"""Scrapes a server as Prometheus would."""

from prometheus_client.parser import text_string_to_metric_families

from tests.support.clients import http

TOKEN = "a-token-for-prometheus"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


class Scrape:
    def __init__(self, server):
        reply = http.get(f"{server.url}/metrics", headers=BEARER).raise_for_status()
        families = text_string_to_metric_families(reply.text)
        self.samples = [sample for family in families for sample in family.samples]

    def select(self, name, **labels):
        return [
            sample
            for sample in self.samples
            if sample.name == f"parlour_{name}" and labels.items() <= sample.labels.items()
        ]

    def sum(self, name, **labels):
        return sum(sample.value for sample in self.select(name, **labels))

    def workers(self):
        """Each worker's process id."""
        return {one.labels["worker"]: int(one.labels["pid"]) for one in self.select("worker_info")}

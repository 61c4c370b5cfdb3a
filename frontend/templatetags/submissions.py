"""`{% submit_once %}`: the hidden field by which a view knows that a form was sent before."""

from django import template

from frontend.forms.submit_once import hidden_field

register = template.Library()
register.simple_tag(hidden_field, name="submit_once")

"""What the features' API views share: reading a request, paging and common serializers."""

"""This package reads users' files, such as shoes, hand logs and ledgers.

A column's heading determines its meaning. The values below the heading are only validated.
"""

"""The club's list of members: importing it, handing out welcome links, and exporting it.

An import reads a file into sheets (`files`), finds their columns (`columns`), makes a person of
each row (`people`), looks for their accounts (`matching`), names the rest (`planning`) and stores
them (`importing`).
"""

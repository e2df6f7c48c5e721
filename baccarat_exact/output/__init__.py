"""Results as documents, and documents as text, CSV and workbooks. It knows nothing of baccarat."""
